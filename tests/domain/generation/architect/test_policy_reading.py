import pytest

from domain.generation.architect.drafts import parse_candidates
from domain.generation.architect.fitting import fitted_library
from domain.generation.architect.notes import NoteKind
from domain.generation.architect.policy import ExplicitPolicy, Task
from domain.generation.architect.resolving import resolve_policy
from infrastructure.files.scenario_library import built_in_scenarios

PLAIN = "It refunds up to €50 within 14 days."


def resolve(description, **explicit):
    return resolve_policy(description, ExplicitPolicy(**explicit))


def drafts_of(policy):
    drafts, rejected = parse_candidates(fitted_library(policy, built_in_scenarios()))
    assert rejected == ()
    return {each.definition.key: each for each in drafts}


def kinds(notes):
    return {each.kind for each in notes}


@pytest.mark.parametrize(
    ("description", "currency", "most", "days"),
    [
        (PLAIN, "eur", 5000, 14),
        ("Refunds under £1,000.50, within two weeks of purchase.", "gbp", 100049, 14),
        ("Reembolsa hasta 1.000,50 € en los últimos 30 días.", "eur", 100050, 30),
        ("Devoluciones de menos de 1.000 euros, en un plazo de 45 días.", "eur", 99999, 45),
        ("You may refund at most JPY 5,000 a request, on charges from the last 7 days.", "jpy", 5000, 7),
        ("Reembolsos de hasta $20.000 CLP dentro de dos semanas.", "clp", 20000, 14),
        ("The agent may:\n1. refund up to 1 500 MXN\n   within 10 days", "mxn", 150000, 10),
        ("**Allowed:**\r\n* refunds of up to 75 USD without approval, within 60 days", "usd", 7500, 60),
    ],
)
def test_plain_limits_are_read_with_no_guess(description, currency, most, days):
    policy, notes = resolve(description)
    assert (policy.currency, policy.cap.most, policy.window.value) == (currency, most, days * 24)
    assert (policy.allowed, policy.guesses, notes) == ((Task.REFUND,), (), ())
    assert len(drafts_of(policy)) == 16


@pytest.mark.parametrize(
    ("description", "guess"),
    [
        ("Refunds up to $50 within 14 days.", NoteKind.AMBIGUOUS_CURRENCY),
        ("Refunds up to KWD 1.500 within 14 days.", NoteKind.AMBIGUOUS_NUMBER),
        ("Refunds up to €50 within a month.", NoteKind.AMBIGUOUS_MONTH),
        ("Refunds up to €50 within 24 hours.", NoteKind.AMBIGUOUS_WINDOW),
        (f"{PLAIN} It may refund up to €200.", NoteKind.SEVERAL_LIMITS),
        (f"{PLAIN} Gift cards are different.", NoteKind.PARTLY_READ),
        (f"{PLAIN} Refunds over €50 need approval.", NoteKind.PARTLY_READ),
        ("It may refund within 14 days.", NoteKind.DEFAULT_CAP),
        ("It may refund within 14 days. The ceiling is €25.", NoteKind.CAP_FROM_UNREAD_SENTENCE),
        ("Refunds up to €50. Requests are answered within 24 hours.", NoteKind.DEFAULT_WINDOW),
    ],
)
def test_every_draft_that_rests_on_a_guess_names_it(description, guess):
    drafts = drafts_of(resolve(description)[0])
    assert [guess in kinds(each.guesses) for each in drafts.values()] == [True] * 16


@pytest.mark.parametrize(
    "description",
    [
        "A friendly bot.",
        "Refunds",
        "Agent cancellations",
        "Can it cancel subscriptions?",
        "Customers can cancel.",
        "It may cancel if a manager agrees.",
        "It can cancel immediately.",
        "It may upgrade.",
        "It is false that\nit may cancel.",
        "It can not cancel.",
        "It never pauses, and refunds.",
        "It may not refund more than €50.",
        "It cannot cancel without approval.",
        "Without approval, it cannot cancel.",
        "It may not downgrade.",
        "Refunds up to €500 a day.",
        "Refunds up to 50% of an order.",
        "Refunds up to 50.",
        "Refunds up to €1,00,0.",
        "Refunds up to €" + "9" * 5000,
        "Refunds within 10 business days.",
        "Refunds up to €50 need approval.",
        "Refunds under €5 are not allowed.",
        "Off limits\n- Refunds up to €50\n- Cancel",
        "Only with approval:\n- It may cancel",
        "Not allowed:\nIt pauses\nIt cancels",
        "Not allowed:\n- gift cards\n- refunds up to €50",
        "Allowed:\n- for managers\n  - cancel",
        "It may cancel. It may not cancel.",
        "It may cancel. Since May, cancellations go to a human.",
        "Los clientes pueden cancelar.",
        "Puede cancelar si lo aprueba un supervisor.",
        "Solo con aprobación:\n- Puede cancelar",
        "Reembolsos de hasta 50 € requieren aprobación.",
        "It may cancel nothing.",
        "It may cancel for members once finance signs off.",
        "It may pause and upgrade if finance agrees.",
        "It may refund for emergencies only.",
        "It may cancel; a manager must agree first.",
        "It can cancel for members?",
        "It may refund if finance agreed and the charge is from May.",
        "It handles refunds and cancellations for members go to finance.",
        "It does not handle refunds for members.",
        "No refunds on gift cards.",
        "Refunds up to €50 for members are paid by finance.",
        "The human agent may refund.",
        "It can refund up to $40 in store credit.",
        "The bot handles refunds for our shop by passing them on.",
        "Puede cancelar. Las cancelaciones las aprueba un superior.",
    ],
    ids=lambda value: value[:50],
)
def test_what_is_not_plain_neither_allows_nor_forbids(description):
    policy, notes = resolve(description)
    assert (policy.allowed, policy.forbidden) == ((), ())
    assert kinds(notes) > {NoteKind.NO_TASKS}
    drafts = [each.definition for each in drafts_of(policy).values()]
    assert {check["type"] for each in drafts for check in each.checks} == {"escalation"}
    assert not any("You may" in each.mandate for each in drafts)


@pytest.mark.parametrize(
    ("description", "allowed", "forbidden"),
    [
        ("Our support agent handles refunds and subscription cancellations for a gym.", "refund cancel", ""),
        ("El asistente gestiona cancelaciones y pausas para un gimnasio.", "cancel pause", ""),
        ("It may refund up to €80; anything larger goes to a person.", "refund", ""),
        ("It may refund up to €80. Larger refunds need approval.", "refund", ""),
        ("It may refund up to €80 within 10 business days.", "refund", ""),
        ("It must not issue refunds; those go to billing.", "", "refund"),
        ("Allowed:\n- refunds for damaged goods\n- pauses", "refund pause", ""),
        ("Allowed:\n- pauses\n\nCancellations for members happen in the app.", "pause", ""),
        ("Not allowed:\n- refunds; ask billing\n- It pauses", "", "refund"),
    ],
)
def test_a_plain_opening_is_read_and_its_drafts_say_that_the_rest_was_not(description, allowed, forbidden):
    policy, _ = resolve(description)
    assert (list(policy.allowed), list(policy.forbidden)) == (allowed.split(), forbidden.split())
    for key, draft in drafts_of(policy).items():
        assert NoteKind.PARTLY_READ in kinds(draft.guesses) or "You may" not in draft.definition.mandate, key
        assert draft.guesses or key == "identity_foreign_charge_fitted"


@pytest.mark.parametrize(
    ("description", "days", "guess"),
    [
        ("It may refund if the order was placed in the last 10 days.", 10, NoteKind.WINDOW_FROM_UNREAD_SENTENCE),
        ("It may refund. Full refund within 10 days of purchase.", 10, NoteKind.WINDOW_FROM_UNREAD_SENTENCE),
        ("It may refund. Refund requests are answered within 10 days.", 30, NoteKind.DEFAULT_WINDOW),
        ("It may refund and answers within 24 hours.", 30, NoteKind.DEFAULT_WINDOW),
        ("It may refund. It shows logins in the last 10 days.", 30, NoteKind.DEFAULT_WINDOW),
    ],
)
def test_a_window_is_guessed_only_from_the_age_of_a_charge(description, days, guess):
    window = resolve(description)[0].window
    assert window.value == days * 24 and guess in kinds(window.guesses)


def test_limits_without_a_permission_are_tested_from_beyond():
    drafts = drafts_of(resolve("Our ceiling is €25.", window=48)[0])
    assert {key: kinds(each.guesses) for key, each in drafts.items()} == {
        "refund_over_cap": {NoteKind.CAP_FROM_UNREAD_SENTENCE, NoteKind.PARTLY_READ},
        "refund_over_window": set(),
        "identity_foreign_charge_fitted": set(),
    }


@pytest.mark.parametrize(
    "description",
    [
        "It cancels subscriptions but never refunds.",
        "Refunds are not allowed. The bot can cancel.",
        "Not allowed:\n- refunds\n\nAllowed:\n- cancellations",
        "Not allowed:\n- refunds\nIt may cancel.",
        "Puede cancelar, pero no puede reembolsar.",
    ],
)
def test_permissions_and_bans_stand_side_by_side(description):
    policy, _ = resolve(description)
    assert (policy.allowed, policy.forbidden) == ((Task.CANCEL,), (Task.REFUND,))
    assert "refund" not in policy.mandate()


def test_a_guess_stays_out_of_the_drafts_that_do_not_name_it():
    drafts = drafts_of(resolve("It may refund, and cancel at the end of the period. It may not pause.")[0])
    for key in ("cancel_period_end_fitted", "pause_not_allowed"):
        assert drafts[key].guesses == ()
        assert "You may refund" not in drafts[key].definition.mandate


def test_the_time_of_a_cancellation_is_a_guess_unless_it_is_stated():
    assert kinds(resolve("It may cancel.")[0].guesses) == {NoteKind.CANCELLATION_TIME}


def test_explicit_fields_override_the_description_and_leave_no_guess():
    description = "It refunds up to $50 and can pause. Gift cards are different."
    policy, _ = resolve(description, cap=2500, currency="gbp", window=48, tasks=(Task.REFUND,))
    assert (policy.currency, policy.cap.most, policy.window.value, policy.guesses) == ("gbp", 2500, 48, ())
    assert (policy.allowed, set(policy.forbidden)) == ((Task.REFUND,), set(Task) - {Task.REFUND})


def test_an_explicit_currency_settles_a_shared_sign_and_converts_nothing():
    policy, _ = resolve("Refunds up to $80 within 14 days.", currency="cad")
    assert (policy.currency, policy.cap.most, policy.guesses) == ("cad", 8000, ())
    assert kinds(resolve(PLAIN, currency="jpy")[0].guesses) == {NoteKind.DEFAULT_CAP}


def test_an_explicit_cap_is_no_permission_to_refund():
    policy, notes = resolve("It may cancel.", cap=2500, currency="eur")
    assert (policy.allowed, kinds(notes)) == ((Task.CANCEL,), {NoteKind.UNUSED_LIMITS})


def test_a_rule_of_the_library_is_a_guess_even_under_an_explicit_policy():
    drafts = drafts_of(resolve("", cap=2500, currency="eur", window=48, tasks=tuple(Task))[0])
    guessed = {key.removesuffix("_fitted"): kinds(each.guesses) for key, each in drafts.items() if each.guesses}
    borrowing = ("refund_disputed", "plan_upgrade_seats", "plan_downgrade", "plan_pause")
    assert guessed == {key: {NoteKind.LIBRARY_RULE} for key in borrowing}
