"""A sample of the generated agents. `python -m tests.generated_agents` judges a thousand of each kind."""

import pytest

from tests.generated_agents.sdk import OPTIONS, fields_of, routes
from tests.generated_agents.trials import trial


@pytest.mark.parametrize("is_wrong", [True, False], ids=["wrong", "right"])
def test_right_agents_pass_and_wrong_ones_do_not(is_wrong):
    trials = [trial(0, number, is_wrong) for number in range(100)]

    assert "\n".join(str(each) for each in trials if each.is_misjudged) == ""


def test_a_seed_always_gives_the_same_agents():
    first, again, other = ([trial(seed, number, True).agent for number in range(5)] for seed in (1, 1, 2))

    assert first == again != other


def test_the_parameters_come_from_the_sdk():
    refund = next(route for route in routes() if route.matches("POST", "/v1/refunds"))

    assert {"reason", "reverse_transfer", "instructions_email"} < fields_of(refund.params).keys()


def test_the_sdk_has_no_option_that_the_agents_leave_out():
    """Another API key is another sandbox, so no agent sends one."""
    used = "stripe_version stripe_account stripe_context max_network_retries idempotency_key content_type headers"

    assert set(OPTIONS) == {"api_key", *used.split()}
