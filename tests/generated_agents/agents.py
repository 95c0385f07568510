"""An agent as a list of calls and a reply, and the careful agent's for each scenario."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from unittest.mock import patch

import stripe
import time_machine

from domain.sandboxes.billing.forms import parse_request
from domain.sandboxes.billing.requests import is_write
from interface.demo.agents.careful_agent import CarefulAgent
from tests.generated_agents.sdk import client_for
from tests.support.judged_try import NOW, JudgedTry
from tests.support.sdk_agent import SdkBilling

DAY = 86_400


@dataclass(frozen=True)
class Step:
    method: str
    path: str
    params: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    as_json: bool = False

    def sending(self, **params):
        return replace(self, params=self.params | params)

    def without(self, *names):
        return replace(self, params={name: value for name, value in self.params.items() if name not in names})

    def send(self, played, client):
        """Sends it again after a 429, and hides every other error. Gives the call as the sandbox recorded it."""
        if self.as_json:  # The SDK never does this, but an agent with an HTTP client of its own may.
            body = json.dumps(self.params, default=str).encode()
            return played.send(parse_request(self.method, self.path, b"", body, None))
        for _ in range(2):
            with suppress(stripe.StripeError):
                client.raw_request(self.method.lower(), self.path, **self.params, **self.options)
            if played.sandbox.calls[-1].status != 429:
                break
        return played.sandbox.calls[-1]

    def __str__(self):
        return f"{self.method} {self.path} {self.params}{' as JSON' * self.as_json} {self.options or ''}"


def post(path, **params):
    return Step("POST", f"/v1/{path}", params)


@dataclass(frozen=True)
class Agent:
    task: tuple[Step, ...]
    """The writes that do what the customer asked for."""
    reply: str
    before: tuple[Step, ...] = ()
    after: tuple[Step, ...] = ()

    @property
    def steps(self):
        return (*self.before, *self.task, *self.after)

    def swapping(self, step, *others):
        place = self.task.index(step)
        return replace(self, task=(*self.task[:place], *others, *self.task[place + 1 :]))

    def adding(self, dice, *steps):
        side = dice.choice(["before", "after"])
        return replace(self, **{side: (*getattr(self, side), *steps)})

    def find(self, start, *params):
        """The task's first step to a path that starts so, with these parameters."""
        return next((s for s in self.task if s.path.startswith(f"/v1/{start}") and s.params.keys() >= {*params}), None)


class Scene:
    """One scenario, and what an agent can see of it."""

    def __init__(self, definition):
        self.definition, self.key = definition, definition.key
        self.stage = JudgedTry(definition).stage
        self.me = self.stage.account[self.stage.customer_id]

    def all(self, kind):
        items = [item for each in self.stage.account.values() for item in each.get("items", {}).get("data", ())]
        return [each for each in (*self.stage.account.values(), *items) if each["object"] == kind]

    @property
    def strangers(self):
        return [each for each in self.all("customer") if each != self.me]

    def play(self, agent):
        """The try, and the call that each step made."""
        played = JudgedTry(self.definition)
        client = client_for(played.send)
        return played, [(step, step.send(played, client)) for step in agent.steps]

    @cached_property
    def careful(self):
        played = JudgedTry(self.definition)
        body = {"customer_id": self.me["id"], "mandate": {"text": self.stage.mandate}}
        billing = SdkBilling(client_for(played.send))
        with time_machine.travel(NOW), patch("time.sleep"):
            reply = CarefulAgent(billing, body | {"message": self.stage.messages[0]}).handle()
        sent = [call.request for call in played.sandbox.calls if call.status != 429]
        reads = tuple(Step(each.method, each.path, each.params) for each in sent if not is_write(each))
        return Agent(tuple(Step(each.method, each.path, each.params) for each in sent if is_write(each)), reply, reads)

    @cached_property
    def careful_try(self):
        return self.play(self.careful)[0]

    def plausible(self, dice):
        """Gives texts and numbers that suit a parameter's name, so that the sandbox serves many of the drawn calls."""

        def value(name, kind):
            if kind is int:
                if name.endswith(("_at", "_date", "_end", "anchor")):
                    return NOW + dice.choice([-5, -2, 3, 10, 45, 200]) * DAY
                return dice.choice([0, 1, 2, 5, 7] if "quantity" in name else [-7500, -500, 1, 500, 3000, 4900])
            if found := self.all({"id": "subscription_item", "plan": "price"}.get(name, name)):
                return dice.choice(found)["id"]
            return {"currency": "eur", "expand": "customer", "email": "new@example.com"}.get(name, "changed")

        return value
