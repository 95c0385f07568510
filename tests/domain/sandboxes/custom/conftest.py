from contextlib import closing
from functools import partial

import pytest

from domain.sandboxes.custom.parsing import parse_world
from domain.sandboxes.custom.world import CustomWorld
from infrastructure.worlds.monty import MontyInterpreter
from tests.support.worlds import store


@pytest.fixture(scope="module")
def world_of():
    with closing(MontyInterpreter()) as interpreter:

        def make(**changes):
            parsed = parse_world(store(**changes))
            interpreter.load("an organisation", parsed.definition)
            return CustomWorld(parsed.definition, parsed.tables, partial(interpreter.run, "an organisation"))

        yield make


@pytest.fixture(scope="module")
def world(world_of):
    return world_of()
