"""Testing the tests: playing right and wrong agents against a scenario, with no real agent."""
