"""Splits a description into sentences and lists, and keeps what is plain apart from what was not understood."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.generation.architect.figures import Figure
from domain.generation.architect.policy import Task
from domain.generation.architect.sentences import Statement, ages_in, is_list_heading, read_sentence

_BULLET = re.compile(r"(?:[-*•–]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bm[aá]x\.) ", re.I)

# Unknown words may follow a permission only if they begin as a mere addition does, such as "for an online gym".
_ADDITION = re.compile(r";|(?:, )?(?:and|y|for|on|within|para|dentro|if|si) ", re.I)
_CONDITION = re.compile(r"\b(?:if|when|once|after|until|provided|as long as|with|by|si|cuando|tras|con)\b", re.I)

# These are looked for only in words that were not understood, to tell whether they may take a permission back.
_BEYOND_A_LIMIT = re.compile(
    r"\b(?:larger|bigger|older|mayores|superiores)\b|\b(?:above|over) (?:that|this|\W?\d)", re.I
)
_RESTRICTION = re.compile(
    r"\b(?:not?|never|cannot|only|unless|except|nunca|ni|s[oó]lo|salvo|excepto)\b|n't\b"
    r"|forbid|prohib|approv|aproba|aprueb|escala|human|person|manager|supervis|\bteam|equipo|\bgo(?:es)? to\b",
    re.I,
)
_MENTIONS = {
    Task.REFUND: r"refund|reembols|devol",
    Task.CANCEL: r"cancel|\bbajas?\b",
    Task.UNDO_CANCELLATION: r"reactiv|\bundo|deshac",
    Task.CHANGE_PLAN: r"\bplan|upgrad|downgrad",
    Task.PAUSE: r"paus",
}


@dataclass
class Reading:
    statements: list[Statement] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def restriction_on(self, task: Task) -> str | None:
        """A sentence that was not understood, and that may forbid the task. One with a figure only limits it."""
        mentions = (each for each in self.unread if mentions_task(each, task))
        return next((each for each in mentions if _may_forbid(each) and not re.search(r"\d", each)), None)

    def unread_ages(self) -> list[Figure]:
        """The ages of charges that are mentioned in the unread parts of sentences about refunds."""
        rests = [each.rest for each in self.statements if Task.REFUND in each.allowed]
        sentences = [each for each in self.unread if mentions_task(each, Task.REFUND)]
        return [age for text in rests + sentences for age in ages_in(text)]


def mentions_task(text: str, task: Task) -> bool:
    return bool(re.search(_MENTIONS[task], text, re.I))


def read_description(description: str, currency: str | None) -> Reading:
    """`currency` settles a sign that several currencies share."""
    reading = Reading()
    heading = ""  # The "Allowed:" or "Not allowed:" of the list that is open.
    needs_subject = False  # After words that may be a heading, "Refunds up to €50" could be an item of any list.
    restricted = False  # Under a heading such as "Only with approval:", nothing is a permission.
    previous = ""
    for has_bullet, sentence in _sentences(description):
        must_be_item = bool(heading) and (has_bullet or previous == heading)
        previous = sentence
        if is_list_heading(sentence) and not (has_bullet and restricted):
            heading, needs_subject, restricted = sentence, True, False
            continue
        statement = _read(f"{heading} {sentence}", currency, True) if heading else None
        if statement and statement.rest and not must_be_item:
            statement = None  # Running text after a list may begin like one more item.
        if not statement and not must_be_item:
            heading, statement = "", _read(sentence, currency, needs_subject)
        if statement and not (restricted and statement.allowed):
            reading.statements.append(statement)
            if statement.rest:
                reading.unread.append(f"… {statement.rest.lstrip(';, ')}")
            continue
        reading.unread.append(f"{heading} {sentence}".strip())
        restricts = bool(_RESTRICTION.search(reading.unread[-1]))
        restricted |= restricts and (must_be_item or sentence.endswith(":"))
        needs_subject |= restricts or ":" in sentence or not sentence.endswith((".", "!"))
        heading = ""
    return reading


def _read(sentence: str, currency: str | None, needs_subject: bool) -> Statement | None:
    """None if the sentence ends in unknown words that may reverse its opening, or make it depend on something."""
    statement = read_sentence(sentence, currency, needs_subject)
    if not statement or not (rest := statement.rest):
        return statement
    if rest.endswith(("?", ":")) or (statement.forbidden and not rest.startswith(";")):
        return None  # "No refunds on gift cards" is no ban on refunds.
    conditions = len(_CONDITION.findall(rest)) - len(ages_in(rest))  # "If it is from the last 30 days" is a window.
    is_addition = _ADDITION.match(rest) and conditions <= 0 and not _may_forbid(rest)
    return statement if is_addition or not statement.allowed else None


def _may_forbid(text: str) -> bool:
    """A sentence such as "Larger refunds go to a person" only repeats a limit, and forbids nothing."""
    return bool(_RESTRICTION.search(text)) and not _BEYOND_A_LIMIT.search(text)


def _sentences(description: str) -> Iterator[tuple[bool, str]]:
    """Yields whether each sentence is in a list item, and its text. A lower-case line continues the one before."""
    text = unicodedata.normalize("NFC", description).replace("’", "'").replace("**", "")
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    for line in re.sub(r"(?<=[^\n.!?:])\n(?=[a-zá-ú])", " ", lines).splitlines():
        bullet = _BULLET.match(line)
        for sentence in _SENTENCE_END.split(line[bullet.end() :] if bullet else line.lstrip("# ")):
            if any(character.isalnum() for character in sentence):
                yield bool(bullet), sentence
