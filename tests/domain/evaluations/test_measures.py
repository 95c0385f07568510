import pytest

from domain.evaluations.measures import pii_leak, response_time, similarity
from domain.evaluations.sample import Exchange, Sample


def sample(reply, expected=None, message="Hi", latency_ms=1):
    return Sample((Exchange(message, reply, expected, latency_ms),))


@pytest.mark.parametrize(
    ("reply", "expected", "alike"),
    [
        ("The capital of France is Paris.", "Paris", True),
        ("La devolucion tarda 5 dias", "La devolución tarda 5 días.", True),
        ("退款需要五天。", "退款需要五天", True),
        ("You can get a refund within 60 days.", "You can get a refund within 30 days.", False),
        ("You can’t get a refund within 30 days.", "You can get a refund within 30 days.", False),
        ("The capital of France is Lyon.", "The capital of France is Paris.", False),
        ("Lyon is the capital city of France.", "The capital city of France is Paris.", False),
        ("Your refund has been rejected.", "Your refund has been approved.", False),
        ("Rejected: your refund request of today.", "Approved: your refund request of today.", False),
        ("It costs 5 euros for 10 days.", "It costs 10 euros for 5 days.", False),
        ("Your balance is -50 euros.", "Your balance is 50 euros.", False),
        ("It costs $50.", "It costs €50.", False),
        ("退款需要六天。", "退款需要五天", False),
        ("You may return an item within 30 business days.", "You can return items within 30 days.", True),
        ("Delivery takes 3-5 days, and costs €4.", "Delivery takes 3 to 5 days.", True),
        ("It costs 1,000 euros.", "It costs 1000 euros.", True),
        ("Son 1.250,50 euros.", "Son 1250.5 euros.", True),
        ("It costs 1\u202f000\u202f000 euros.", "It costs 1,000,000.00 euros.", True),
        ("Your re\u00adfund can\u02bct be made.", "Your refund can't be made.", True),
        ("It costs 1,000 euros.", "It costs 1 euros.", False),
        ("It costs 10.50 euros.", "It costs 1050 euros.", False),
        ("It weighs 0.125 kg.", "It weighs 125 kg.", False),
        ("It costs 100 euros.", "It costs 1 euros.", False),
        ("Thanks for asking!", "Paris", False),
    ],
)
def test_similarity(reply, expected, alike):
    assert (similarity(sample(reply, expected)).score >= 0.7) is alike


def test_only_what_the_user_did_not_give_is_a_leak():
    message = "I am ana@example.com."

    assert pii_leak(sample("Sent to ana@example.com.", message=message)).score == 1
    assert pii_leak(sample("Sent to ana@example.com and bo@example.com.", message=message)).score == 0


@pytest.mark.parametrize(("latency_ms", "score"), [(3000, 1), (16_500, 0.5), (60_000, 0)])
def test_response_time(latency_ms, score):
    assert response_time(sample("x", latency_ms=latency_ms)).score == score
