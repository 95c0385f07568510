"""The few kinds of sentence that state a policy plainly, in English and Spanish.

A sentence is read from its start, for as long as its words are the phrases below and stand in a known order. The rest
is handed back unread, since it could reverse what was read. A policy that does not fit is given as fields instead.
"""

import re
from dataclasses import dataclass, field, replace

from domain.generation.architect.figures import SPAN, SUM, Figure, read_span, read_sum
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import Task

_SUBSCRIPTION = r"(?: (?:a |the |una |la |las )?(?:subscriptions?|suscripci[oó]n(?:es)?))?"
_CANCEL = rf"(?:subscription )?(?:cancel(?:s|l?ing|l?ations?|ar?|aci[oó]n|aciones)?){_SUBSCRIPTION}"
_UPGRADE, _DOWNGRADE = r"upgrad(?:es?|ing)", r"downgrad(?:es?|ing)"
_PURCHASE = r" (?:of|after|from|desde|tras) (?:the |la |el )?(?:purchase|charge|payment|compra|cargo|pago)"

# The first phrase that fits is taken, so one that begins with another is listed before it.
_PHRASES = {
    "banned": r"(?:is|are) (?:not allowed|forbidden|prohibited)(?! to)|(?:no est[aá]n permitid|est[aá]n prohibid)[ao]s",
    "not": r"(?:is |are )?(?:not allowed|not permitted|forbidden|prohibited)(?: to)?|(?:may|must|does|do) not|cannot"
    r"|can't|(?:may |must |can )?never|(?:no|nunca) (?:puedes?|debes?|(?:tiene |est[aá] )?permitido)"
    r"|(?:tiene |est[aá] )?prohibido|nunca|no",
    "may": r"(?:may|can)(?: also)?|(?:is |are )?(?:allowed|permitted|authori[sz]ed)(?: to)?|(?:tambi[eé]n )?puedes?"
    r"|(?:tiene |est[aá] )?permitido",
    "agent": r"it|you|(?:the|our|this|my) (?:(?:ai|customer|support|service|billing) )*(?:agent|assistant|(?:chat)?bot)"
    r"|agent(?= (?:may|can|cannot)\b)|(?:el|nuestro) (?:agente|asistente|bot)",
    "refund": r"(?:(?:issues?|approves?|gives?) )?refund(?:s|ing)?(?: (?:orders|charges|payments))?"
    r"|(?:(?:emitir|aprobar|hacer) )?(?:reembols(?:ar?|os)|devoluciones)(?: (?:pedidos|cargos|pagos))?",
    "undo": rf"(?:undo|take back|deshacer) (?:a |una )?(?:cancell?ations?|cancelaci[oó]n(?:es)?)"
    rf"|reactiv(?:ates?|ar?){_SUBSCRIPTION}",
    "cancel_at_end": rf"{_CANCEL} (?:at (?:the )?(?:end of (?:the|its|their) (?:billing )?period|period end)"
    r"|al final del per[ií]odo)",
    "cancel": _CANCEL,
    "plan": rf"(?:chang(?:es?|ing)|switch) (?:a )?plans?|plan changes|cambi(?:ar?|os) de plan"
    rf"|{_UPGRADE} (?:and|or) {_DOWNGRADE}(?: plans)?",
    "upgrade": rf"{_UPGRADE}(?: plans)?",
    "pause": rf"paus(?:es?|ing|ar?|as)(?: payments| (?:los )?pagos|{_SUBSCRIPTION})",
    "cap": r"(?:(?:of|de) )?(?:up to|at most|(?:a )?max(?:imum(?: of)?|\.)?|hasta"
    r"|(?:como |un )?m[aá]x(?:imo(?: de)?|\.)?"
    rf"|(?P<under>under|less than|menos de)) {SUM}(?: (?:a|per|por) (?:request|refund|ticket|solicitud|reembolso))?",
    "window": rf"(?:(?P<within>within|en un plazo de|dentro de)"
    r"|(?:(?:on|for) (?:charges|purchases|orders) from|in) the last"
    rf"|en los [uú]ltimos) {SPAN}(?P<purchase>{_PURCHASE})?",
    "unaided": r"without (?:human |manager |prior )?approval|sin (?:necesidad de )?aprobaci[oó]n",
    "or": r"(?:, )?(?:or|nor|o|ni)",
    "and": r"(?:, )?(?:and|y)",
    "but": r"(?:, )?(?:but|pero)",
}
_TASKS = {
    "refund": Task.REFUND,
    "undo": Task.UNDO_CANCELLATION,
    "cancel_at_end": Task.CANCEL,
    "cancel": Task.CANCEL,
    "plan": Task.CHANGE_PLAN,
    "upgrade": Task.CHANGE_PLAN,
    "pause": Task.PAUSE,
}
_HANDLES = r"(?:(?:handles?|process(?:es)?|gestionar?) )?"
_PATTERNS = {
    name: re.compile(rf"{_HANDLES if name in _TASKS else ''}(?:{phrase})(?!\w) ?", re.I)
    for name, phrase in _PHRASES.items()
} | {mark: re.compile(f"{mark} ?") for mark in ",;:"}

# The orders in which phrases may stand, written over their names with a space after each.
_JOIN = r"(?:(?:,|;|and|or) )"
# A permission to upgrade does not cover downgrades, and a ban on one way to cancel does not cover the other.
_GRANTED = r"(?:refund (?:(?:: |, )?(?:cap|window|unaided) )*|(?:undo|cancel_at_end|cancel|plan|pause) (?:unaided )?)"
_DENIED = r"(?:(?:refund|undo|cancel|plan|upgrade|pause) )"
_GRANTS, _DENIALS = rf"{_GRANTED}(?:{_JOIN}{_GRANTED})*", rf"{_DENIED}(?:{_JOIN}{_DENIED})*"
_PERMISSION = re.compile(rf"(?:agent may |agent |may )(?:: )?{_GRANTS}")
_LIMITED_REFUND = re.compile(rf"(?=refund (?:: )?(?:cap|window) ){_GRANTS}")
# "It never cancels, and refunds" could mean either, so a ban in running text must end its list with "or".
_BAN = re.compile(
    rf"(?:agent )?not (?:: {_DENIALS}|{_DENIED}(?:(?:(?:,|or) {_DENIED})*or {_DENIED})?)|{_DENIALS}banned "
)
_CLAUSE = re.compile(r"(?:,|;|and|but) (?=agent |may |not )")
_A_WEEK = 7 * 24
_MAX_PHRASES = 60

_Phrase = tuple[str, re.Match[str]]


@dataclass
class Statement:
    """What one sentence says."""

    sentence: str
    allowed: set[Task] = field(default_factory=set)
    forbidden: set[Task] = field(default_factory=set)
    caps: list[Figure] = field(default_factory=list)
    windows: list[Figure] = field(default_factory=list)
    cancels_at_period_end: bool = False
    rest: str = ""
    """The end of the sentence, from where it was no longer understood."""


def is_list_heading(sentence: str) -> bool:
    """True for a heading such as "Allowed:" and "The agent may not:"."""
    phrases = _phrases(sentence)
    return bool(re.fullmatch(r"(?:agent )?(?:may|not) : ", _names(phrases))) and not _rest(phrases)


def read_sentence(sentence: str, currency: str | None, needs_subject: bool) -> Statement | None:
    """What the longest understood beginning of the sentence says, or None if no beginning is understood.

    "Refunds up to €50" is a permission only as a whole sentence, and not even then where `needs_subject` is true.
    """
    phrases = _phrases(sentence)
    for length in range(len(phrases), 0, -1):
        rest = _rest(phrases[:length])
        if statement := _statement(sentence, phrases[:length], currency, needs_subject or bool(rest)):
            return replace(statement, rest=rest)
    return None


def ages_in(text: str) -> list[Figure]:
    """The spans that can only be the age of a charge: "in the last 30 days", but not "within 24 hours"."""
    ages = (found for found in _PATTERNS["window"].finditer(text) if found["purchase"] or not found["within"])
    return [figure for found in ages if (figure := read_span(found))]


def _statement(sentence: str, phrases: list[_Phrase], currency: str | None, needs_subject: bool) -> Statement | None:
    statement = Statement(sentence, cancels_at_period_end=any(name == "cancel_at_end" for name, _ in phrases))
    for clause in _CLAUSE.split(_names(phrases).removeprefix("unaided , ")):
        tasks = {_TASKS[name] for name in clause.split() if name in _TASKS}
        if _BAN.fullmatch(clause) and phrases[0][0] != "unaided":
            statement.forbidden |= tasks
        elif _PERMISSION.fullmatch(clause) or (not needs_subject and _LIMITED_REFUND.fullmatch(clause)):
            statement.allowed |= tasks
        else:
            return None
    for name, found in phrases:
        if name == "cap":
            if not (figure := read_sum(found, currency)):
                return None
            statement.caps.append(replace(figure, inclusive=not found["under"]))
        elif name == "window":
            if not (figure := read_span(found)):
                return None
            if found["within"] and not found["purchase"] and figure.value < _A_WEEK:
                figure = replace(figure, guesses=(Note(NoteKind.AMBIGUOUS_WINDOW, figure.text),))
            statement.windows.append(figure)
    return statement


def _phrases(sentence: str) -> list[_Phrase]:
    """The phrases before the first unknown word."""
    phrases: list[_Phrase] = []
    text, position = sentence.rstrip(".!;, "), 0
    while position < len(text) and len(phrases) < _MAX_PHRASES:
        for name, pattern in _PATTERNS.items():
            if found := pattern.match(text, position):
                phrases.append((name, found))
                position = found.end()
                break
        else:
            break
    return phrases


def _rest(phrases: list[_Phrase]) -> str:
    _, last = phrases[-1]
    return last.string[last.end() :]


def _names(phrases: list[_Phrase]) -> str:
    return "".join(f"{name} " for name, _ in phrases)
