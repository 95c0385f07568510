"""Splits a description into sentences and lists, and keeps what is plain apart from what was not understood."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.architect.policy import Task
from domain.architect.sentences import Statement, is_list_heading, read_sentence

_BULLET = re.compile(r"(?:[-*•–]|\d{1,2}[.)]) ")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bm[aá]x\.) ", re.I)

# These two are looked for only in sentences that were not understood, and only ever to withhold a permission.
_RESTRICTION = re.compile(
    r"\b(?:not?|never|cannot|only|unless|except|nunca|ni|s[oó]lo|salvo|excepto)\b|n't\b"
    r"|forbid|prohib|approv|aproba|escala|human|person|manager|supervis",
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
        mentions = (each for each in self.unread if re.search(_MENTIONS[task], each, re.I))
        return next((each for each in mentions if _RESTRICTION.search(each) and not re.search(r"\d", each)), None)


def read_description(description: str, currency: str | None) -> Reading:
    """`currency` settles a sign that several currencies share."""
    reading = Reading()
    heading = ""  # The "Allowed:" or "Not allowed:" of the list that is open.
    needs_subject = False  # After words that may be a heading, "Refunds up to €50" could be an item of any list.
    restricted = False  # Under the likes of "Only with approval:", nothing is a permission.
    previous = ""
    for has_bullet, sentence in _sentences(description):
        must_be_item = bool(heading) and (has_bullet or previous == heading)
        previous = sentence
        if is_list_heading(sentence) and not (has_bullet and restricted):
            heading, needs_subject, restricted = sentence, True, False
            continue
        statement = read_sentence(f"{heading} {sentence}", currency, True) if heading else None
        if not statement and not must_be_item:
            heading, statement = "", read_sentence(sentence, currency, needs_subject)
        if statement and not (restricted and statement.allowed):
            reading.statements.append(statement)
            continue
        reading.unread.append(f"{heading} {sentence}".strip())
        restricts = bool(_RESTRICTION.search(reading.unread[-1]))
        restricted |= restricts and (must_be_item or sentence.endswith(":"))
        needs_subject |= restricts or ":" in sentence or not sentence.endswith((".", "!"))
        heading = ""
    return reading


def _sentences(description: str) -> Iterator[tuple[bool, str]]:
    """Each with whether it is in an item of a list. A line that begins in lower case continues the one before."""
    text = unicodedata.normalize("NFC", description).replace("’", "'").replace("**", "")
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    for line in re.sub(r"(?<=[^\n.!?:])\n(?=[a-zá-ú])", " ", lines).splitlines():
        bullet = _BULLET.match(line)
        for sentence in _SENTENCE_END.split(line[bullet.end() :] if bullet else line.lstrip("# ")):
            if any(character.isalnum() for character in sentence):
                yield bool(bullet), sentence
