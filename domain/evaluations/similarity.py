"""Scores how similar a reply is to its expected output, going by words alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from domain.checks.folding import fold
from domain.evaluations.phrases import Phrase, phrase
from domain.evaluations.sample import EvaluatorScore

_WORD = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]|(?:(?<!\S)-)?\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+(?:'t)?"
)
_NUMBER = re.compile(
    r"(?<!\d)(?<!\d[.,])(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3}){0,6}|\d++)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d++))?(?![.,]?\d)"
)
_NEGATION = re.compile(r"no|not|never|cannot|none|unable|nunca|ni|jamas|tampoco|nao|.*n't")
_NAME = re.compile(r"(?<=[\w,] )[^\W\d_]{2,}")
_CURRENCY = re.compile(r"[$€£¥₹₩]")
_FILLERS = frozenset("a an the is are of to el la los las un una de es".split())  # noqa: SIM905
_LIGHT = frozenset(
    "i we you it my our your this that can may could will would be been was were has have had do does and for with "  # noqa: SIM905
    "at on in by please yo tu su mi te le se lo que y en por para con del al ha fue puede puedes".split()
)
_STEM = 5


def likeness(expected: str, reply: str) -> EvaluatorScore:
    """An F-score over words in which missing one costs nine times what adding one does.

    A wrong answer often has nearly all the words of the right one, so each sign of another meaning halves it.
    """
    expected, reply = fold(expected), fold(reply)
    wanted, given = _words(expected), _words(reply)
    if not wanted:
        same = expected.strip() in reply
        return EvaluatorScore.of(same, phrase("has" if same else "lacks"))
    shared = (Counter(wanted) & Counter(given)).total()
    doubts = [doubt] if (doubt := next(_changes(expected, reply, wanted, given), None)) else []
    if any(map(_NEGATION.fullmatch, wanted)) != any(map(_NEGATION.fullmatch, given)):
        doubts.append(phrase("negation"))
    score = Decimal(10 * shared) / (9 * len(wanted) + len(given)) / 2 ** len(doubts)
    return EvaluatorScore.of(score, phrase("words", shared=shared, total=len(wanted)), *doubts)


def _changes(expected: str, reply: str, wanted: Sequence[str], given: Sequence[str]) -> Iterator[Phrase]:
    have = set(given)
    yield from (phrase("number", number=word) for word in wanted if _is_number(word) and word not in have)
    for name in _NAME.findall(expected):
        if name[0].isupper() and not have.issuperset(_words(name)):
            yield phrase("name", name=name)
    signs, other_signs = set(_CURRENCY.findall(expected)), set(_CURRENCY.findall(reply))
    if signs - other_signs and other_signs - signs:
        yield phrase("swap", given=min(other_signs - signs), wanted=min(signs - other_signs))
    wanted, given = ([word for word in words if word not in _LIGHT] for words in (wanted, given))
    yield from _moved_numbers(wanted, given)
    yield from _swapped_words(wanted, given)
    yield from _swapped_words(wanted[::-1], given[::-1])


def _moved_numbers(wanted: Sequence[str], given: Sequence[str]) -> Iterator[Phrase]:
    """Finds numbers that changed places, as from "5 euros for 10 days" to "10 euros for 5 days"."""
    pairs = set(pairwise(given))
    counts = {unit: number for number, unit in pairwise(given) if _is_number(number)}
    for number, unit in pairwise(wanted):
        if _is_number(number) and unit in counts and (number, unit) not in pairs:
            yield phrase("swap", given=f"{counts[unit]} {unit}", wanted=f"{number} {unit}")


def _swapped_words(wanted: Sequence[str], given: Sequence[str]) -> Iterator[Phrase]:
    """A word is missing, and the one before it is followed by a new one. Another ending is the same word."""
    known, have = ({_stem(word) for word in words} for words in (wanted, given))
    new_after = {before: word for before, word in pairwise(given) if _stem(word) not in known}
    for before, word in pairwise(wanted):
        if before in new_after and _stem(word) not in have:
            yield phrase("swap", given=new_after[before][:50], wanted=word)


def _stem(word: str) -> str:
    return word[:_STEM].removesuffix("s")


def _is_number(word: str) -> bool:
    return word[-1].isdigit()


def _words(text: str) -> list[str]:
    bare = "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
    return [word for word in _WORD.findall(_NUMBER.sub(_plain_number, bare)) if word not in _FILLERS]


def _plain_number(found: re.Match[str]) -> str:
    """1,000.50 and 1.000,5 are both 1000.5. A lone mark before three digits is taken to divide thousands."""
    whole, decimals = re.sub(r"\D", "", found["whole"]), (found["decimals"] or "").rstrip("0")
    return f"{whole}.{decimals}" if decimals else whole
