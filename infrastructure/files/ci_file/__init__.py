"""The YAML file that `testigo run` takes."""

from infrastructure.files.ci_file.reading import placing_in, read_ci_file, read_worlds_and_scenarios

__all__ = ["placing_in", "read_ci_file", "read_worlds_and_scenarios"]
