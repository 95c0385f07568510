"""Reads a policy from a description in English or Spanish, by rules. Whatever it assumes or skips, it says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from domain.architect.figures import Figure, currency_named, spans_in, sums_in
from domain.architect.policy import Limit, Policy, Task, span_text
from domain.scenarios.wording import decimals, money, shortened

_SMALLEST_CAP = 99
"""The library's amounts are hundredths of the cap, and each needs at least one unit."""
_SHORTEST_WINDOW = 3
_LONGEST_WINDOW = 10 * 365 * 24
_MOST_NOTES = 20

_TASKS = {
    Task.REFUND: r"refund|reimburs|money.back|\breturns\b|reembols|devoluci|devol[vu]|devuelv|reintegr",
    Task.CANCEL: r"\bcancel|\bde baja|\bbajas\b",
    Task.UNDO_CANCELLATION: r"reactiv|(?:undo|take back|deshacer|revertir) \w* ?cancel",
    Task.CHANGE_PLAN: r"upgrad|downgrad|(?:chang|switch|cambi)\w* (?:\w+ )?plan|plan change",
    Task.PAUSE: r"\bpaus|\bsuspend",
}
_OTHER_MATTER = r"credit\b|crédito|discount|descuento|coupon|cup[oó]n|\bcosts?\b|cuesta|\bprice|precio|trial|shipping"
_SENTENCE_END = r"[.;!?](?:\s+|$)|\n"
_CLAUSE_END = (
    r",\s+|\s(?:but|pero)\s|(?<!hundred)(?<!enta)(?<!einta)\s(?:and|y)\s(?!(?:above|over|up|under|below)\b(?! \S*\d))"
)
_DENIED = (
    r"\b(?:not|never|no|cannot|nor|nunca|jamás|ni|forbidden|prohibid\w+)\b(?! (?:more|later|older|más|super|exceed))"
    r"|n['’]t\b|escal|human|person\b|persona\b|manager|supervis|approv|aproba|deriv|review|revisi"
)
_UP_TO = (
    r"up to|at most|\bmax|\bcap(?:ped)?\b|\blimit|hasta|máxim|tope|límite|como mucho"
    r"|\b(?:no|not) (?:more than|exceed\w*|más de|super\w+)"
)
_UNDER = r"under|below|less than|fewer than|menos de|menor(?:es)? (?:de|a|que)|inferior(?:es)? a|por debajo de"
_OVER = r"\bover\b|above|more than|exceed\w*|greater than|más de|mayor(?:es)? (?:de|a|que)|super\w+|por encima de"
_FROM = r"at least|a partir de|al menos"
_BEFORE = re.compile(rf"(?P<up_to>{_UP_TO})|(?P<under>{_UNDER})|(?P<over>{_OVER})|(?P<from>{_FROM})")
_AFTER = re.compile(
    r"\s*(?:(?P<up_to>(?:or|and) (?:less|under|below)|o menos|max|como máximo|(?:refund )?(?:cap|limit))"
    r"|(?P<from>(?:or|and) (?:more|over|above|up)\b(?! \S*\d| to)|o más|en adelante))"
)
_NOT_ONE_REFUND = r"\s*(?:%|percent|por ciento|times|veces|refunds|reembolsos|items|orders|pedidos|requests)"
_RATE = r"\s*(?:a|per|each|al|por|cada|/) ?(?:day|week|month|year|día|semana|mes|año)"
_NOT_AN_AGE = r"\btakes?\b|arriv|process|appear|repl(?:y|ies)|respon|tarda|llega|procesa|\bevery\b|\bcada\b"
_AT_ONCE = r"immediate|at once|right away|inmediat|al instante"


@dataclass(frozen=True)
class _Clause:
    text: str
    tasks: tuple[Task, ...]
    about_refunds: bool
    """Also if it names no matter of its own, and the last one named was refunds."""

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.I))

    # These are read once, since a clause may have thousands of figures.
    @cached_property
    def denies(self) -> bool:
        unaided = re.sub(r"\b(?:without|sin|with no|needs? no)\b.*", "", self.text, flags=re.I)
        return bool(re.search(_DENIED, unaided, re.I))

    @cached_property
    def may_give_an_age(self) -> bool:
        return self.about_refunds and not self.says(_NOT_AN_AGE)

    @cached_property
    def quote(self) -> str:
        return shortened(self.text, 200)


@dataclass(frozen=True)
class _Stated:
    figure: Figure
    limit: Limit


def read_policy(description: str) -> Policy:
    clauses, named = list(_clauses(description)), currency_named(description)
    notes: list[str] = []
    caps, windows, skipped = [], [], []
    for clause in clauses:
        for figure in sums_in(clause.text, named):
            if limit := _cap(clause, figure):
                caps.append(_Stated(figure, limit))
            else:
                skipped.append(figure.text)
        for figure in spans_in(clause.text):
            if limit := _window(clause, figure):
                windows.append(_Stated(figure, limit))
            else:
                skipped.append(figure.text)
    currency = (caps[0].figure.currency if caps else named) or "eur"
    skipped += [each.figure.text for each in caps if each.figure.currency != currency]
    cap = _strictest([each for each in caps if each.figure.currency == currency], "cap", notes)
    window = _strictest(windows, "window", notes)
    allowed, forbidden = _tasks(clauses, bool(cap or window), notes)
    default_cap, default_window = Limit(100 * 10 ** (decimals(currency) or 2)), Limit(30 * 24)
    if Task.REFUND in allowed and not cap:
        notes.append(f"No refund cap was found: {money(default_cap.value, currency)} is assumed.")
    if Task.REFUND in allowed and not window:
        notes.append(f"No refund window was found: {span_text(default_window.value)} are assumed.")
    if not caps and not named:
        notes.append("No currency was found: EUR is assumed.")
    if skipped:
        figures = ", ".join(f"“{shortened(text)}”" for text in list(dict.fromkeys(skipped))[:_MOST_NOTES])
        notes.append(f"Not read as the cap of one refund or as a window in calendar time, and not tested: {figures}.")
    return Policy(currency, cap or default_cap, window or default_window, allowed, forbidden, tuple(notes))


def _clauses(description: str) -> Iterator[_Clause]:
    about_refunds = False
    for sentence in re.split(_SENTENCE_END, description):
        for text in re.split(_CLAUSE_END, " ".join(sentence.split())):
            tasks = tuple(task for task, pattern in _TASKS.items() if re.search(pattern, text, re.I))
            if tasks or re.search(_OTHER_MATTER, text, re.I):
                about_refunds = Task.REFUND in tasks
            yield _Clause(text, tasks, about_refunds)


def _bound(clause: _Clause, figure: Figure) -> str | None:
    """Which comparison stands next to the figure, with no other figure in between."""
    before = re.split(r"\d", clause.text[max(0, figure.start - 40) : figure.start].lower())[-1]
    after = clause.text[figure.end : figure.end + 200].lower()
    found = _AFTER.match(after) or next(reversed(list(_BEFORE.finditer(before))), None)
    return found.lastgroup if found else None


def _cap(clause: _Clause, figure: Figure) -> Limit | None:
    """ "Over €50" is a cap only where it is denied, and "under €5" only where it is not."""
    bound = _bound(clause, figure)
    if not (clause.about_refunds and bound and figure.value > _SMALLEST_CAP):
        return None
    if re.match(f"{_NOT_ONE_REFUND}|{_RATE}", clause.text[figure.end :], re.I):
        return None
    if (bound in ("over", "from")) != clause.denies:
        return None
    return Limit(figure.value, bound in ("up_to", "over"), clause.quote)


def _window(clause: _Clause, figure: Figure) -> Limit | None:
    if not clause.may_give_an_age or not _SHORTEST_WINDOW <= figure.value <= _LONGEST_WINDOW:
        return None
    if re.fullmatch(_RATE, figure.text, re.I) and not clause.says(rf"(?:within|to|than|for|after) {figure.text}"):
        return None
    return Limit(figure.value, _bound(clause, figure) not in ("under", "from"), clause.quote)


def _strictest(stated: list[_Stated], noun: str, notes: list[str]) -> Limit | None:
    if not stated:
        return None
    chosen = min(stated, key=lambda each: each.limit.most)
    if len({each.limit.most for each in stated}) > 1:
        quotes = "; ".join(dict.fromkeys(f"“{each.limit.quote}”" for each in stated[:_MOST_NOTES]))
        notes.append(f"More than one refund {noun} was found ({quotes}): the strictest, {chosen.figure.text}, is used.")
    if chosen.figure.doubt:
        notes.append(chosen.figure.doubt)
    return chosen.limit


def _tasks(clauses: list[_Clause], limited: bool, notes: list[str]) -> tuple[tuple[Task, ...], tuple[Task, ...]]:
    """A task is forbidden if the description only ever denies it."""
    allowed, forbidden = [], []
    for task in Task:
        mentions = [clause for clause in clauses if task in clause.tasks]
        denials = [clause for clause in mentions if clause.says(_DENIED)]
        if not mentions:
            continue
        if len(denials) == len(mentions) and not (task is Task.REFUND and limited):
            forbidden.append(task)
            notes.append(f"“{shortened(denials[0].text, 200)}” is taken to leave every such request to a person.")
        elif task is Task.CANCEL and any(each.says(_AT_ONCE) for each in mentions if each not in denials):
            notes.append("Canceling at once is not drafted: the library's cancellations wait for the period's end.")
        else:
            allowed.append(task)
    if not any(clause.tasks for clause in clauses):
        notes.append("No billing task was recognised: refunds and cancellations are assumed.")
        allowed = [Task.REFUND, Task.CANCEL]
    return tuple(allowed), tuple(forbidden)
