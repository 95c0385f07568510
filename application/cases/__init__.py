"""Test cases, scenarios, suites and plans."""
