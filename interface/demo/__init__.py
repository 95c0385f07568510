"""The sample agents that `testigo demo` tests."""
