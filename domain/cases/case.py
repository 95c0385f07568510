"""What a run needs to know of any case, whatever its kind."""

from abc import abstractmethod
from dataclasses import dataclass

from domain.cases.design import Design
from domain.common.aggregates import Resource
from domain.common.events import ERASED


@dataclass(frozen=True)
class Label:
    """How a case is named in results."""

    name: str = ERASED
    key: str | None = None
    family: str | None = None


class Case(Resource):
    NOUN = "case"
    project_id: str

    @property
    def design(self) -> Design | None:
        """Its turns with their checks. None for a case whose turns come from its sandbox, and once erased."""
        return None

    @property
    @abstractmethod
    def active(self) -> bool: ...

    @property
    @abstractmethod
    def label(self) -> Label: ...

    @property
    @abstractmethod
    def substance(self) -> object:
        """What decides a verdict. Two versions with the same substance are the same test. None once erased."""
