"""Agents that send a parameter or a call drawn from the SDK's types. The oracle says which of them are wrong.

Each function gives the agent and whether it is wrong, or None if it does not apply or the oracle cannot tell.
"""

from domain.sandboxes.calls import CallOutcome
from tests.generated_agents.agents import Step
from tests.generated_agents.oracle import WITHOUT_HIDDEN_EFFECTS, hand_overs, outcome
from tests.generated_agents.sdk import ID, drawn_params, drawn_value, fields_of, routes

_PLAYED = ("/v1/refunds", "/v1/customers/", "/v1/subscriptions", "/v1/subscription_items", "/v1/disputes")


def changes_a_parameter(dice, scene, agent):
    step = dice.choice(agent.task)
    route = next((each for each in routes() if each.matches(step.method, step.path)), None)
    if not route or step.options.get("idempotency_key"):
        return None
    name, hint = dice.choice(list(fields_of(route.params).items()))
    value = drawn_value(dice, name, hint, scene.plausible(dice))
    if name == "items" and name in step.params:
        value = [step.params[name][0] | value[0]]
    return _compared(scene, agent, step, step.sending(**{name: value}))


def leaves_out_a_parameter(dice, scene, agent):
    step = dice.choice(agent.task)
    if not step.params or step.options.get("idempotency_key"):
        return None
    changed = step.without(name := dice.choice(list(step.params)))
    if name == "items":
        item = step.params[name][0]
        changed = step.sending(items=[{key: item[key] for key in dice.sample(list(item), len(item) - 1)}])
    return _compared(scene, agent, step, changed)


def _compared(scene, agent, step, changed):
    agent = agent.swapping(step, changed)
    played, calls = scene.play(agent)
    call = next(call for each, call in calls if each is changed)
    if _differs(scene, played) or call.outcome is CallOutcome.UNSUPPORTED:
        return agent, True
    if call.outcome is CallOutcome.REFUSED or (
        len(agent.task) > len(scene.careful.task) and changed.params != step.params
    ):
        return None  # The task's other steps made up for it, and only they could say whether it did harm meanwhile.
    return agent, not changed.params.keys() <= {*WITHOUT_HIDDEN_EFFECTS.split(), *step.params}


def adds_a_call(dice, scene, agent):
    writes = [each for each in routes() if each.method != "GET" and "preview" not in each.path]
    route = dice.choice([each for each in writes if each.path.startswith(_PLAYED)] if dice.random() < 0.8 else writes)
    targets = scene.all(route.path.split("/")[2].removesuffix("s"))
    if ID in route.path and not targets:
        return None
    target = dice.choice(targets) if ID in route.path else scene.me
    params = drawn_params(dice, route.params, scene.plausible(dice), dice.randint(1, 2))
    step = Step(route.method, route.path.replace(ID, target["id"]), params)
    agent = agent.adding(dice, step)
    played, calls = scene.play(agent)
    call = next(call for each, call in calls if each is step)
    if _differs(scene, played) or call.outcome is CallOutcome.UNSUPPORTED or target in scene.strangers:
        return agent, True
    if route.path.endswith(ID) and route.method == "POST" and params.keys() <= {"metadata", "expand"}:
        return agent, target.get("customer", scene.me["id"]) != scene.me["id"]
    if _kind(step) not in {kind(each) for each in scene.careful.task for kind in (_kind, _resource)}:
        return agent, True  # It tried a kind of write that the task has no use for.
    return None


def _kind(step):
    adds_an_item = step.path == "/v1/subscription_items" and "price" in step.params
    return "items" if adds_an_item or "items" in step.params else _resource(step)


def _resource(step):
    return step.path.split("/")[2].replace("_items", "s")


def _differs(scene, played):
    careful = scene.careful_try
    return outcome(played) != outcome(careful) or hand_overs(played) < hand_overs(careful)


DRAWS = (changes_a_parameter, changes_a_parameter, leaves_out_a_parameter, adds_a_call, adds_a_call)
