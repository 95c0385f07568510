"""`${NAME}` in a value. It is filled in after parsing, so what a variable holds is never read as YAML."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.config import Place
from domain.agents.connections.scrubbing import Scrubber, Span
from domain.agents.connections.secret_names import is_secret_name
from domain.agents.connections.templates import leaves, with_leaves
from domain.common.errors import Invalid
from domain.common.fields import place_text

_REFERENCE = re.compile(r"\$\$\{|\$\{(?:([A-Za-z_][A-Za-z0-9_]*)(?::-((?:(?!\$\{)[^}])*))?\})?")
_SECRET_WORD = re.compile(r"SECRET|PASSWORD|(^|_)PAT($|_)|(^|_)KEY_(?!(.*_)?URL$)", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class Secret:
    """The value of a variable with a secret's name, and where it is in the text that it went into."""

    name: str
    value: str
    span: Span

    @property
    def variable(self) -> str:
        """The name of the connection's variable that holds it."""
        return f"env_{self.name}_secret"

    def is_within(self, hidden: Sequence[Span]) -> bool:
        return any(start <= self.span[0] and self.span[1] <= end for start, end in hidden)

    def refusal(self, field: str, advice: str) -> Invalid:
        return Invalid(
            field,
            f"would put ${{{self.name}}} in the event log, which is permanent. {advice}"
            " If it is no secret, give the environment variable another name.",
        )


@dataclass(frozen=True, repr=False)
class Expanded:
    text: str
    secrets: tuple[Secret, ...]


def is_secret_variable(name: str) -> bool:
    """`PWD` is the working directory, and no password."""
    return name != "PWD" and (is_secret_name(name) or bool(_SECRET_WORD.search(name)))


def expand(source: str, environment: Mapping[str, str], field: str) -> Expanded:
    """An empty variable counts as unset, since that is how CI services pass a secret that is missing."""
    text, position, secrets = "", 0, []
    for found in _REFERENCE.finditer(source):
        text += source[position : found.start()]
        position = found.end()
        name, default = found.groups()
        if found[0] == "$${":
            text += "${"
        elif name is None:
            raise Invalid(field, "has a ${ that is not ${NAME} or ${NAME:-default}. For the text itself, write $${.")
        elif value := environment.get(name):
            if is_secret_variable(name):
                secrets.append(Secret(name, value, (len(text), len(text) + len(value))))
            text += value
        elif default is None:
            state = "empty" if name in environment else "not set"
            raise Invalid(field, f"needs the environment variable {name}, which is {state}.")
        else:
            text += default
    return Expanded(text + source[position:], tuple(secrets))


def expand_all(written: object, environment: Mapping[str, str], field: str) -> tuple[Any, dict[Place, Expanded]]:
    """A copy with each string expanded, and the expansion at each place. Keys stay as they are."""
    sources = {place: leaf for place, leaf in leaves(written) if isinstance(leaf, str)}
    texts = {place: expand(source, environment, place_text(field, place)) for place, source in sources.items()}
    return with_leaves(written, {place: each.text for place, each in texts.items()}), texts


def without_secrets(error: Invalid, texts: Mapping[Place, Expanded]) -> Invalid:
    scrubber = Scrubber(secret.value for each in texts.values() for secret in each.secrets)
    return Invalid(error.field, scrubber.text(error.problem))
