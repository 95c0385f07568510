"""The built-in worlds. Each is imported when it is first used."""

from functools import cache
from pkgutil import resolve_name

from domain.sandboxes.world import World

DEFAULT_WORLD = "billing"
WORLDS = {
    "billing": "domain.sandboxes.billing.world:BillingWorld",
}


@cache
def world_named(name: str | None) -> World:
    world: World = resolve_name(WORLDS[name or DEFAULT_WORLD])()
    return world
