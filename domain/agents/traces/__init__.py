"""Calls that an agent reports as OpenTelemetry spans."""
