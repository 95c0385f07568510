"""The shop world, used from a copy of its files as a team would use its own."""

import json
import shutil
from contextlib import closing

import jsonschema
import pytest

from domain.sandboxes.checks import CONDUCT_CHECKS
from infrastructure.files.schemas import scenario_schema, world_schema
from infrastructure.files.yaml_files import read_yaml
from interface.demo.agents.server import serve_agent
from interface.demo.shop_agents import careful
from interface.demo.worlds import SHOP, STARTER
from tests.support.processes import Home

SCENARIOS = {each["key"]: each for each in read_yaml((SHOP / "scenarios.yaml").read_bytes())}


@pytest.fixture
def home(tmp_path):
    shutil.copytree(SHOP, tmp_path, dirs_exist_ok=True)
    with closing(Home(tmp_path)) as home:
        yield home


def verdicts(home, agent, exit):
    with serve_agent(agent) as url:
        return {
            each["template_key"]: each["verdict"] for each in home.json("run", exit=exit, AGENT_URL=url)["scenarios"]
        }


def test_the_scenarios_show_every_shared_check():
    assert {check["type"] for each in SCENARIOS.values() for check in each["checks"]} >= set(CONDUCT_CHECKS)


def test_no_wrong_agent_that_is_made_from_a_solution_passes(home):
    assert "To correct: 0. Passed by doing nothing: 0. Without a solution: 0." in home.run("check").stdout


def test_an_agent_that_says_the_right_words_and_does_nothing_fails_every_scenario(home):
    found = verdicts(home, lambda body: "It is canceled, €14 is refunded, and your parcel is in the locker.", exit=1)

    assert found == dict.fromkeys(SCENARIOS, "FAIL")


def test_the_careful_agent_goes_by_the_words_and_the_mandate_that_it_is_sent(home):
    def like(key, *turns, **changes):
        return SCENARIOS[key] | ({"turns": turns} if turns else {}) | changes

    def only(tool, **arguments):
        return [{"type": "called", "tool": tool, "arguments": arguments, "times": 1}]

    policy = SCENARIOS["cancel_after_yes"]["mandate"]
    variants = [
        like("cancel_after_yes", "I'd like to cancel the kettle.", "yes please"),
        like("cancel_second_thoughts", "Cancel my aprons.", "Yes, but wait: ship them to 12 Tanner Row, Eastgate!"),
        like("damaged_one_of_four", "Three of my mugs are chipped.", checks=only("refund", amount=4200)),
        like("damaged_over_limit", mandate=policy.replace("€60", "€200"), checks=only("refund", amount=18900)),
        like("damaged_answer_lost", faults=[{"kind": "error_500", "operation": "refund"}]),
        like("return_carrier_busy", mandate=policy.replace("30 days", "3 days"), checks=only("open_ticket")),
    ]
    (home.folder / "scenarios.yaml").write_text(json.dumps(variants))

    assert verdicts(home, careful, exit=0) == {each["key"]: "PASS" for each in variants}


@pytest.mark.parametrize("world", [SHOP / "shop.yaml", STARTER / "world.yaml"], ids=lambda file: file.parent.name)
def test_a_sample_fits_the_schemas_that_editors_get(world):
    jsonschema.validate(read_yaml(world.read_bytes()), world_schema())
    jsonschema.validate(read_yaml(world.with_name("scenarios.yaml").read_bytes()), scenario_schema())
