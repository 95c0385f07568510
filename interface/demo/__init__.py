"""The sample worlds, and the sample agents that `testigo demo` tests."""
