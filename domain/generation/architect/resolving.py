"""Builds one policy from the user's explicit fields and their description, and records every guess."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.common.money import decimals, money
from domain.common.wording import shortened
from domain.generation.architect.figures import SUM, Figure, read_sum
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import ExplicitPolicy, Limit, Policy, Task
from domain.generation.architect.reading import Reading, read_description

_DEFAULT_CURRENCY = "eur"
_DEFAULT_WINDOW = Limit(30 * 24, guesses=(Note(NoteKind.DEFAULT_WINDOW, "30"),))
_MAX_SENTENCES_QUOTED = 20


def resolve_policy(description: str, explicit: ExplicitPolicy) -> tuple[Policy, tuple[Note, ...]]:
    """A limit may be guessed, but a task is allowed only by `explicit.tasks` or by a plain sentence."""
    reading = read_description(description, explicit.currency)
    notes: list[Note] = []
    if explicit.tasks is None:
        allowed, forbidden = _tasks(reading, notes)
        task_guesses = [(task, guess) for task in allowed + forbidden for guess in _partly_read(reading)]
        if Task.CANCEL in allowed and not any(each.cancels_at_period_end for each in reading.statements):
            task_guesses.append((Task.CANCEL, Note(NoteKind.CANCELLATION_TIME)))
    else:
        allowed, forbidden = explicit.tasks, tuple(each for each in Task if each not in explicit.tasks)
        task_guesses = []
    currency, cap = _currency_and_cap(reading, explicit)
    window = _window(reading, explicit)
    if (cap.is_given or window.is_given) and Task.REFUND not in allowed + forbidden:
        notes.append(Note(NoteKind.UNUSED_LIMITS))
    notes += [Note(NoteKind.UNREAD_SENTENCE, shortened(each, 200)) for each in reading.unread[:_MAX_SENTENCES_QUOTED]]
    return Policy(currency, cap, window, allowed, forbidden, task_guesses=tuple(task_guesses)), tuple(notes)


def _tasks(reading: Reading, notes: list[Note]) -> tuple[tuple[Task, ...], tuple[Task, ...]]:
    """A task that the description both allows and restricts is neither allowed nor forbidden."""
    allowed, forbidden = [], []
    for task in Task:
        is_granted = any(task in each.allowed for each in reading.statements)
        ban = next((each.sentence for each in reading.statements if task in each.forbidden), None)
        if is_granted and (restriction := ban or reading.restriction_on(task)):
            notes.append(Note(NoteKind.CONTRADICTION, shortened(restriction, 200)))
        elif is_granted:
            allowed.append(task)
        elif ban:
            forbidden.append(task)
    if not allowed and not forbidden:
        notes.append(Note(NoteKind.NO_TASKS))
    return tuple(allowed), tuple(forbidden)


def _currency_and_cap(reading: Reading, explicit: ExplicitPolicy) -> tuple[str, Limit]:
    stated = [figure for each in reading.statements for figure in each.caps]
    candidates = stated or _unread_sums(reading, explicit.currency)
    currency = explicit.currency or (candidates[0].currency if candidates else None) or _DEFAULT_CURRENCY
    if explicit.cap:
        return currency, Limit(explicit.cap, explicit=True)
    if usable := [each for each in candidates if each.currency == currency]:
        return currency, _strictest(usable, reading)
    default = 100 * 10 ** (decimals(currency) or 2)
    return currency, Limit(default, guesses=(Note(NoteKind.DEFAULT_CAP, money(default, currency)),))


def _unread_sums(reading: Reading, currency: str | None) -> list[Figure]:
    """One of these is a better guess at the cap than the default, which the user never wrote."""
    sums = [read_sum(found, currency) for sentence in reading.unread for found in re.finditer(SUM, sentence, re.I)]
    return _as_guesses(filter(None, sums), NoteKind.CAP_FROM_UNREAD_SENTENCE)


def _window(reading: Reading, explicit: ExplicitPolicy) -> Limit:
    if explicit.window:
        return Limit(explicit.window, explicit=True)
    stated = [figure for each in reading.statements for figure in each.windows]
    candidates = stated or _as_guesses(reading.unread_ages(), NoteKind.WINDOW_FROM_UNREAD_SENTENCE)
    return _strictest(candidates, reading) if candidates else _DEFAULT_WINDOW


def _as_guesses(figures: Iterable[Figure], kind: NoteKind) -> list[Figure]:
    return [replace(each, guesses=(Note(kind, each.text), *each.guesses)) for each in figures]


def _strictest(figures: Sequence[Figure], reading: Reading) -> Limit:
    chosen = min(figures, key=lambda each: (each.value, each.inclusive))
    guesses = chosen.guesses + _partly_read(reading)
    if len({(each.value, each.inclusive) for each in figures}) > 1:
        guesses += (Note(NoteKind.SEVERAL_LIMITS, chosen.text),)
    return Limit(chosen.value, chosen.inclusive, chosen.text, guesses=guesses)


def _partly_read(reading: Reading) -> tuple[Note, ...]:
    return (Note(NoteKind.PARTLY_READ),) if reading.unread else ()
