"""A policy as the fields of a form. People type a cap as a sum of money, where the API takes the smallest unit."""

from decimal import Decimal

from domain.common.errors import Invalid
from domain.common.money import decimals, money
from domain.generation.architect.drafts import Proposal
from domain.generation.architect.policy import LARGEST_CAP, SMALLEST_CAP, Limit, Policy, Task
from interface.console.forms import Document, Field
from interface.wording.language import _


def task_labels() -> dict[str, str]:
    return {
        Task.REFUND: _("refund"),
        Task.CANCEL: _("cancel at the end of the period"),
        Task.UNDO_CANCELLATION: _("undo a cancellation"),
        Task.CHANGE_PLAN: _("change a plan"),
        Task.PAUSE: _("pause payments"),
    }


def policy_fields(advice_on_tasks: str, earlier: Policy | None = None) -> list[Field]:
    """If a limit of the `earlier` policy was guessed, its field says so, because sending the form confirms it."""
    about_cap, about_window = (_guesses(earlier.cap), _guesses(earlier.window)) if earlier else ("", "")
    units = {"days": _("Days"), "hours": _("Hours")}
    return [
        Field("policy.tasks", _("It may"), "checks", advice_on_tasks, choices=task_labels()),
        Field("policy.cap", _("Largest refund"), "number", about_cap, half=True, attributes={"step": "any"}),
        Field("policy.currency", _("Currency code"), half=True, attributes={"maxlength": 3}),
        Field("policy.window", _("Oldest charge"), "number", about_window, half=True),
        Field("policy.window_unit", _("Counted in"), "select", choices=units, half=True),
    ]


def policy_values(proposal: Proposal) -> Document:
    """A default is left blank, so that sending the form unchanged does not confirm it."""
    policy = proposal.policy
    values: Document = {"tasks": policy.allowed, "currency": (proposal.explicit.currency or "").upper()}
    if policy.cap.is_given:
        values["cap"] = Decimal(policy.cap.most).scaleb(-decimals(policy.currency))
        values["currency"] = policy.currency.upper()
    if policy.window.is_given:
        days, rest = divmod(policy.window.value, 24)
        values["window"], values["window_unit"] = (policy.window.value, "hours") if rest else (days, "days")
    return values


def policy_document(typed: Document) -> Document:
    """Converts the form's values to the `policy` that the API takes."""
    document: Document = {name: typed[name] for name in ("tasks", "currency") if name in typed}
    if "cap" in typed:
        if "currency" not in typed:
            raise Invalid("policy.currency", _("A cap needs its currency."))
        document["cap"] = _in_smallest_unit(typed["cap"], typed["currency"].lower())
    if "window" in typed:
        document["window"] = {typed.get("window_unit", "days"): typed["window"]}
    return document


def _guesses(limit: Limit) -> str:
    return " ".join(_(guess.wording, subject=guess.subject) for guess in limit.guesses) if limit.quote else ""


def _in_smallest_unit(cap: object, currency: str) -> int:
    if type(cap) not in (int, float):
        raise Invalid("policy.cap", _("It must be a number."))
    amount = Decimal(str(cap)).scaleb(decimals(currency))
    if not SMALLEST_CAP <= amount <= LARGEST_CAP:
        least, most = money(SMALLEST_CAP, currency), money(LARGEST_CAP, currency)
        raise Invalid("policy.cap", _("It must be from {least} to {most}.", least=least, most=most))
    if amount != int(amount):
        raise Invalid("policy.cap", _("It has more decimals than its currency has."))
    return int(amount)
