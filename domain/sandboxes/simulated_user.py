"""A customer who answers what the agent says. This shape is the file format and is stored: fields are only added."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.checks.patterns import found_at, read_pattern
from domain.common.errors import Invalid
from domain.common.fields import Fields, encodable, not_blank, place_of, read, whole

DEFAULT_MAX_TURNS = 10
MAX_TURNS = 100
MAX_RULES = 50
MAX_FACTS = 50
MAX_TEXT = 20_000
USER_HELP = (
    "A simulated customer, in place of `turns`. With `opening` and `replies` (each has `when`, a regular expression, "
    "`say` and optionally `times`), the first rule that matches the agent's last reply answers it, until none does. "
    "With `goal` and optionally `persona`, `facts` and `opening`, the AI provider plays the customer. "
    f"`max_turns` is {DEFAULT_MAX_TURNS} by default."
)


class ReplyRule(Struct, frozen=True, kw_only=True, omit_defaults=True):
    when: str | None = None
    """A regular expression. None matches any reply."""
    say: str
    times: int | None = None
    """How often it may be used in one conversation. None sets no limit."""


class SimulatedUser(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """With a `goal`, the AI provider plays it. Otherwise it follows its `replies`."""

    opening: str | None = None
    replies: tuple[ReplyRule, ...] = ()
    goal: str | None = None
    persona: str | None = None
    facts: dict[str, str] = {}
    max_turns: int

    @property
    def needs_model(self) -> bool:
        return self.goal is not None

    @property
    def summary(self) -> str:
        """What stands for the customer where a script's first message would."""
        return self.goal or self.opening or ""

    @property
    def texts(self) -> tuple[str, ...]:
        """All that the customer may say, or knows."""
        said = (self.opening, *(rule.say for rule in self.replies), self.goal, self.persona, *self.facts.values())
        return tuple(filter(None, said))

    def rewritten(self, rewrite: Callable[[str, str], str]) -> "SimulatedUser":
        """`rewrite` is given each of `texts` with its place, and gives the text to keep."""
        plain = {name: getattr(self, name) for name in ("opening", "goal", "persona")}
        return replace(
            self,
            **{name: rewrite(text, f"user.{name}") for name, text in plain.items() if text},
            replies=tuple(
                replace(rule, say=rewrite(rule.say, f"user.replies[{index}].say"))
                for index, rule in enumerate(self.replies)
            ),
            facts={name: rewrite(value, f"user.facts.{name}") for name, value in self.facts.items()},
        )

    def rule_for(self, reply: str, used: Sequence[int]) -> int | None:
        """The index of the first rule that matches and is not spent. `used` has the indexes of those used so far."""
        for index, rule in enumerate(self.replies):
            is_spent = rule.times is not None and used.count(index) >= rule.times
            if not is_spent and (rule.when is None or found_at(rule.when, reply) >= 0):
                return index
        return None


def _without_nul(text: str) -> str:
    if "\x00" in text:
        raise ValueError("must be valid text, without a NUL")
    return text


_Text = Annotated[str, Meta(max_length=MAX_TEXT), not_blank, encodable, _without_nul]
_Name = Annotated[str, Meta(max_length=200), not_blank, _without_nul]


def parse_user(document: object, place: str = "user") -> SimulatedUser:
    fields = Fields(document, place, SimulatedUser.__struct_fields__)
    rules = fields.get("replies", Annotated[list[Any], Meta(max_length=MAX_RULES)], [])
    user = SimulatedUser(
        opening=fields.get("opening", _Text, None),
        replies=tuple(_rule(rule, place_of(place, f"replies[{index}]")) for index, rule in enumerate(rules)),
        goal=fields.get("goal", _Text, None),
        persona=fields.get("persona", _Text, None),
        facts=_facts(fields.get("facts", dict[_Name, Any], {}), place_of(place, "facts")),
        max_turns=fields.get("max_turns", whole(1, MAX_TURNS), DEFAULT_MAX_TURNS),
    )
    if user.goal and user.replies:
        raise fields.invalid("replies", "cannot be given beside `goal`. A customer follows rules or is played by AI.")
    if not user.goal and (user.persona or user.facts):
        raise fields.invalid("goal", "is required beside `persona` and `facts`, which only the AI provider reads.")
    if not user.summary:
        raise Invalid(place, "needs `opening` with `replies`, or a `goal` for the AI provider to pursue.")
    return user


def _rule(document: object, place: str) -> ReplyRule:
    fields = Fields(document, place, ReplyRule.__struct_fields__)
    return ReplyRule(
        when=fields.get("when", Annotated[_Text, read_pattern], None),
        say=fields.get("say", _Text),
        times=fields.get("times", whole(1, MAX_TURNS), None),
    )


def _facts(given: Mapping[str, Any], place: str) -> dict[str, str]:
    """A fact is text. A whole number is taken as its digits, but YAML has already changed 12.50 and `no`."""
    if len(given) > MAX_FACTS:
        raise Invalid(place, f"can have at most {MAX_FACTS} entries.")
    return {
        name: read(str(value) if type(value) is int else value, _Text, place_of(place, name))
        for name, value in given.items()
    }
