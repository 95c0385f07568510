"""The YAML file that `testigo run` takes."""

from infrastructure.files.ci_file.reading import (
    agent_labels,
    placing_in,
    read_ci_file,
    read_tests,
    read_worlds_and_scenarios,
)

__all__ = ["agent_labels", "placing_in", "read_ci_file", "read_tests", "read_worlds_and_scenarios"]
