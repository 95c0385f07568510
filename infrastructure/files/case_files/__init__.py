"""Reads test cases from the files that people keep them in. See docs/case-files.md."""

from infrastructure.files.case_files.reading import cases_in, read_cases
from infrastructure.files.case_files.rows import CaseRow, require_distinct

__all__ = ["CaseRow", "cases_in", "read_cases", "require_distinct"]
