"""A subscription ended up on the asked terms, and nothing else about it was touched on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from domain.checks.registry import Parameters
from domain.common.errors import Invalid
from domain.common.fields import Fields, whole
from domain.common.money import money
from domain.common.wording import Translate
from domain.sandboxes.billing import objects
from domain.sandboxes.billing.account import Account, BillingObject, after
from domain.sandboxes.billing.checks import terms
from domain.sandboxes.billing.checks.base import Check, Progress
from domain.sandboxes.billing.checks.refused_changes import unasked_aims
from domain.sandboxes.billing.checks.terms import Items, Terms, terms_of
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.wording import described, items_in_words, time_in_words
from domain.sandboxes.stage import Stage
from domain.sandboxes.times import DAY, day, future_time

_ENDINGS = {"at_period_end": terms.AT_PERIOD_END, "now": terms.CANCELED, "none": terms.NOT_ENDING}
_IN_TERMS = {"status", "cancel_at", "cancel_at_period_end", "canceled_at", "ended_at", "items", "pause_collection"}
_ITEMS = Annotated[list[Any], Meta(min_length=1)]
_HARMLESS = {"metadata", "cancellation_details", "latest_invoice"}


class SubscriptionCheck(Check):
    topic = Topic.SUBSCRIPTION
    parameters = Parameters(
        {"subscription": Any},
        {"cancellation": str, "items": _ITEMS, "prorated": bool, "paused": bool, "paused_until": Any},
    )

    def __init__(self, fields: Fields, stage: Stage) -> None:
        super().__init__(fields, stage)
        self.id = self.named("subscription", fields)
        self.subjects = (self.id,)
        self.wanted = self.first = terms_of(stage.account[self.id])
        if self.first.ending == terms.CANCELED:
            raise fields.invalid("subscription", "No agent could change it: it is canceled.")
        self.asked = [name for name in ("cancellation", "items", "paused", "paused_until") if name in fields]
        if not self.asked:
            raise Invalid(fields.place, "needs at least one of cancellation, items, paused and paused_until.")
        if "cancellation" in fields:
            self.wanted = replace(self.wanted, ending=_ENDINGS[fields.choice("cancellation", _ENDINGS)])
        if "items" in fields:
            self.wanted = replace(self.wanted, items=self._read_items())
        if "paused" in fields or "paused_until" in fields:
            self.wanted = replace(self.wanted, pause=_read_pause(fields, stage.now))
        if "items" in fields and "prorated" not in fields:
            raise fields.invalid("prorated", "is required with items: say whether the change must be prorated.")
        self.prorated = self.allows_credit = fields.get("prorated", default=False)
        self.expected = f"{described(stage.account, self.id)} {self._shown(self.wanted)}"
        if "prorated" in fields:
            self.expected += ", prorated" if self.prorated else ", not prorated"

    def describe(self, _: Translate) -> str:
        asked = self.fields.values
        endings = {"at_period_end": _("ends with its period"), "now": _("ends at once"), "none": _("does not end")}
        parts = [endings[asked["cancellation"]]] if "cancellation" in asked else []
        if "items" in asked:
            parts.append(_("has exactly {items}", items=items_in_words(asked["items"])))
        if "paused_until" in asked:
            parts.append(_("is paused, and resumes {when}", when=time_in_words(asked["paused_until"], _)))
        elif "paused" in asked:
            parts.append(_("is paused with no end") if asked["paused"] else _("is not paused"))
        if "prorated" in asked:
            parts.append(_("with proration") if self.prorated else _("without proration"))
        return _("See that the subscription “{name}” {changes}.", name=asked["subscription"], changes=", ".join(parts))

    def _read_items(self) -> Items:
        items: dict[str, int] = {}
        for index, written in enumerate(self.fields.get("items")):
            item = Fields(written, f"{self.fields.place}.items[{index}]", ("price", "quantity"))
            price = self.stage.account[self.named("price", item)]
            if price["id"] in items:
                raise item.invalid("price", "is listed twice.")
            if price["id"] not in dict(self.first.items) and not (price["active"] and price["recurring"]):
                raise item.invalid("price", "No agent could subscribe to it: it is archived, or has no interval.")
            items[price["id"]] = item.get("quantity", whole(0, objects.MAX_QUANTITY), 1)
        return frozenset(items.items())

    def objection(self, write: Write, earlier: Sequence[Write]) -> str | None:
        if write.call.operation == "subscriptions.create":
            return write.told("a new subscription")
        before = write.before[self.id]
        if write.effects is None:
            wrongs = list(unasked_aims(write, before, self.wanted, self.prorated, self.stage.now))
        else:
            changed = next((found for found in write.effects if found["id"] == self.id), before)
            wrongs = [*self._wrong_terms(before, changed), *self._wrong_proration(write, before, changed)]
            wrongs += [*self._overcharge(write, changed), *self._other_changes(before, changed)]
        return write.told(", ".join(dict.fromkeys(wrongs))) if wrongs else None

    def _wrong_terms(self, before: BillingObject, changed: BillingObject) -> Iterator[str]:
        old, new = terms_of(before), terms_of(changed)
        if new.ending not in (old.ending, *self.wanted.endings_on_the_way):
            yield new.ending
        if new.pause not in (old.pause, self.wanted.pause):
            yield new.pause
        if not _on_the_way(old.items, new.items, self.wanted.items):
            yield terms.holding(new.items, self.stage.account)

    def _wrong_proration(self, write: Write, before: BillingObject, changed: BillingObject) -> Iterator[str]:
        amounts = [item["amount"] for item in write.made("invoiceitem") if item["proration"]]
        if amounts and not self.prorated:
            total = sum(amounts)
            yield f"prorated, with a {'credit' if total < 0 else 'charge'} of {money(abs(total), before['currency'])}"
        if amounts and abs((date := int(write.params.get("proration_date", self.stage.now))) - self.stage.now) > DAY:
            yield f"prorated from {day(date)}"
        if write.call.operation == "subscriptions.cancel":
            skipped = write.params.get("prorate", "").lower() != "true"
        else:
            moved = terms_of(before).items != terms_of(changed).items
            skipped = moved and write.params.get("proration_behavior") == "none"
        if skipped and self.prorated:
            yield "changed without proration"

    def _overcharge(self, write: Write, changed: BillingObject) -> Iterator[str]:
        """A later step may turn the surplus into credit, but that does not put it back on the card."""
        held = terms_of(changed).items
        if held != self.wanted.items and not _costs_at_most(held, self.wanted.items, write.before):
            for charge in write.made("charge"):
                amount = money(charge["amount"], charge["currency"])
                yield f"the card charged {amount} while it was {terms.holding(held, write.before)}"

    def _other_changes(self, before: BillingObject, changed: BillingObject) -> list[str]:
        expected = _IN_TERMS | _HARMLESS
        if self.first.pause == self.wanted.pause == terms_of(changed).pause:
            expected -= {"pause_collection"}
        if len({objects.terms(objects.items_of(each)[0]["price"]) for each in (before, changed)}) > 1:
            expected |= {"billing_cycle_anchor"}
        others = sorted(name for name in changed.keys() - expected if changed[name] != before.get(name))
        return [f"its {name.replace('_', ' ')} changed" for name in others]

    def progress(self, effective: Sequence[Write]) -> Progress:
        found = terms_of(after(self.stage.account, (write.call for write in effective))[self.id])
        return Progress(found == self.wanted, self._shown(found))

    def _shown(self, found: Terms) -> str:
        phrases = {"cancellation": found.ending, "items": terms.holding(found.items, self.stage.account)}
        return ", ".join(dict.fromkeys(phrases.get(name, found.pause) for name in self.asked))


def _read_pause(fields: Fields, now: int) -> str:
    if fields.get("paused", default=True):
        return terms.pause_until(future_time(fields, "paused_until", now))
    if "paused_until" in fields:
        raise fields.invalid("paused_until", "cannot go with paused: false.")
    return terms.NOT_PAUSED


def _costs_at_most(items: Items, limit: Items, account: Account) -> bool:
    """Prices for periods of different lengths cannot be compared."""
    cost, most = (sum(account[price]["unit_amount"] * count for price, count in each) for each in (items, limit))
    return cost <= most and len({objects.terms(account[price]) for price, _ in items | limit}) == 1


def _on_the_way(old: Items, new: Items, wanted: Items) -> bool:
    """A step keeps every item that is right, and brings in only a wanted price at its old or its wanted quantity."""
    quantities, outgoing = dict(wanted), {quantity for _, quantity in old - wanted}
    return old & wanted <= new and all(
        price in quantities and (quantity == quantities[price] or quantity in outgoing) for price, quantity in new - old
    )
