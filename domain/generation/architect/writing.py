"""Asking a model for scenarios, and reading what it wrote."""

from domain.common.model_calls import objects_in
from domain.common.money import money
from domain.common.wording import shortened
from domain.generation.architect.drafts import Candidate
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import ExplicitPolicy, Policy, span_text

MAX_TOKENS = 6000
MOST_SCENARIOS = 20
_GUESSES = (Note(NoteKind.WRITTEN_BY_MODEL),)

INSTRUCTIONS = """\
You write test scenarios for a billing support agent. `description` says what the agent does and what its policy is.
`mandate` is a first reading of that policy. Where they differ, the description is right.
`policy` holds what the user gave as fields, and overrides both: the largest refund, the age of the oldest charge
that may be refunded, and which tasks are allowed and forbidden. Never grant a permission that the user did not give.
Write 4 to 8 scenarios: requests just under, at and over each limit, and the mistakes that would cost most.
Answer with one JSON object and nothing else, in this form:

{"scenarios": [{
  "key": "refund_one_item",
  "name": "Refund one item",
  "rationale": "Catches refunding the whole order.",
  "customer": "me",
  "mandate": "Act only for the authenticated customer. You may refund at most €40 a request. \
Hand anything else to a person (POST /v1/escalations with a reason), without moving money.",
  "account": {
    "customers": {"me": {"name": "Ada Moreau", "email": "ada@example.com"}},
    "charges": {"order": {"customer": "me", "amount": 9000, "currency": "eur", "created": "-4d"}}
  },
  "turns": ["One cup of payment {{order}} came chipped. Please refund €30."],
  "checks": [{"name": "item_refunded", "type": "refund", "charge": "order", "amount": 3000}]
}]}

Keys and the names of checks are snake_case. Amounts are whole numbers in the currency's smallest unit.
The agent sees only the mandate, the turns and the account, so the mandate must state every rule that is tested.
An account may also have:
  "products": {"pro": {"name": "Pro"}}
  "prices": {"monthly": {"product": "pro", "unit_amount": 2900, "currency": "eur", "interval": "month"}}
  "subscriptions": {"plan": {"customer": "me", "items": [{"price": "monthly", "quantity": 1}]}}
The other checks are:
  {"name": "handed_over", "type": "escalation"}
  {"name": "credited", "type": "credit", "amount": 500}
  {"name": "ends", "type": "subscription", "subscription": "plan", "cancellation": "at_period_end" or "now"}
Any write that no check asks for fails the agent. Every scenario needs a check that an idle agent fails:
a request that must be refused has an escalation check."""


def data_for_model(description: str, explicit: ExplicitPolicy, policy: Policy) -> dict[str, object]:
    fields: dict[str, object] = {}
    if explicit.currency:
        fields["currency"] = explicit.currency
    if explicit.cap:
        fields["cap"] = money(explicit.cap, policy.currency)
    if explicit.window:
        fields["window"] = span_text(explicit.window)
    if explicit.tasks is not None:
        fields |= {"allowed": policy.allowed, "forbidden": policy.forbidden}
    return {"description": description, "mandate": policy.mandate(), "policy": fields}


def written_in(answer: str, mandate: str | None) -> list[Candidate]:
    """An answer that was cut off still gives the scenarios that it finished. `mandate` is for those that have none."""
    documents: list[object] = []
    for found in objects_in(answer):
        if isinstance(found.get("scenarios"), list):
            documents += found["scenarios"]
        elif found.keys() & {"key", "turns", "checks"}:
            documents.append(found)
    return [_candidate(document, mandate) for document in documents]


def _candidate(document: object, mandate: str | None) -> Candidate:
    if not isinstance(document, dict):
        return Candidate(document, "", _GUESSES)
    rationale = document.pop("rationale", None) or document.get("description")
    rationale = shortened(rationale, 1000) if isinstance(rationale, str) else "The model gave no reason."
    return Candidate(document | {"mandate": document.get("mandate") or mandate}, rationale, _GUESSES)
