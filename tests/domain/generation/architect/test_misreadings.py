"""Descriptions that were once read as another policy than the one that they state."""

import pytest

from domain.generation.architect.policy import ExplicitPolicy, Task
from domain.generation.architect.resolving import resolve_policy

BANNED = {Task.PAUSE, Task.CANCEL, Task.CHANGE_PLAN}


def read_policy(description):
    return resolve_policy(description, ExplicitPolicy())[0]


@pytest.mark.parametrize(
    "description",
    [
        "It is not allowed to pause, cancel or upgrade.",
        "No tiene permitido pausar, cancelar ni cambiar de plan.",
        "No está permitido pausar, cancelar o cambiar de plan.",
        "Not allowed:\n- pause\n- cancel\n- upgrade",
        "Not allowed: pausing, cancelling, upgrades",
        "No permitido:\n- pausar\n- cancelar\n- cambiar de plan",
    ],
)
def test_a_ban_covers_its_whole_list(description):
    policy = read_policy(description)
    assert (policy.allowed, set(policy.forbidden)) == ((), BANNED)


@pytest.mark.parametrize(
    ("description", "cap"),
    [
        ("May approve refunds of up to €80.", 8000),
        ("Puede aprobar reembolsos de hasta 80 €.", 8000),
        ("Refunds: max. €25", 2500),
        ("It may refund max. €25 within 14 days.", 2500),
        ("Puede reembolsar máx. 25 € en un plazo de 14 días.", 2500),
    ],
)
def test_a_stated_cap_is_the_cap(description, cap):
    policy = read_policy(description)
    assert (policy.allowed, policy.cap.most) == ((Task.REFUND,), cap)


@pytest.mark.parametrize(
    "description",
    [
        "It can cancel subscriptions without approval.",
        "Without approval, it may cancel subscriptions.",
        "Puede cancelar suscripciones sin aprobación.",
        "Sin aprobación, el agente puede cancelar suscripciones.",
    ],
)
def test_without_approval_is_no_ban(description):
    policy = read_policy(description)
    assert (policy.allowed, policy.forbidden) == ((Task.CANCEL,), ())


@pytest.mark.parametrize(
    "description",
    [
        "It refunds up to €50 within 14 days. Requests are answered within 24 hours.",
        "Reembolsa hasta 50 € en un plazo de 14 días. Las solicitudes se contestan en 24 horas.",
    ],
)
def test_the_time_to_answer_is_not_the_window(description):
    assert read_policy(description).window.value == 14 * 24
