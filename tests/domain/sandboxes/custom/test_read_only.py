"""Which of a world's tools are writes."""


def test_a_glob_may_wait_for_tools_that_are_not_written_yet(world_of):
    world = world_of(code="def look(db): pass\ndef cancel(db): pass", read_only=["get_*", "look"], tools={})

    assert {tool.name: tool.read_only for tool in world.tools()} == {"look": True, "cancel": False}
