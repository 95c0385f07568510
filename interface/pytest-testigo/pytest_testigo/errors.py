"""What leaves a test with no verdict. pytest reports each as an error, even in a test that is marked xfail."""

from pytest_testigo.results import Result


class TestigoError(Exception):
    __test__ = False


class CommandError(TestigoError):
    """The `testigo` command is missing, refused what it was given, or gave no result."""


class Inconclusive(TestigoError):
    """Testigo could not tell whether the agent did right."""

    def __init__(self, result: Result) -> None:
        super().__init__(str(result))
        self.result = result
