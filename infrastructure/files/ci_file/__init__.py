"""The YAML file that `testigo run` takes."""

from infrastructure.files.ci_file.reading import read_ci_file, read_worlds_and_scenarios

__all__ = ["read_ci_file", "read_worlds_and_scenarios"]
