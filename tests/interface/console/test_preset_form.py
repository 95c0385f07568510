"""A preset is chosen in a connection's form."""

import pytest

from tests.interface.console.test_authoring import AGENT, fill, id_in
from tests.support.api import PUBLIC
from tests.support.people import Person

pytestmark = pytest.mark.usually_on("sqlite")


def settings_of(api, id):
    return api.get(f"{PUBLIC}/agent-connections/{id}")["messageConfig"]


def test_only_the_chosen_presets_settings_are_saved(api):
    typed = {"preset": "google-adk", "appName": "shop", "model": "left from another preset", "stream": "none"}
    form = {"name": "ADK", "baseUrl": AGENT} | {f"messageConfig.{key}": text for key, text in typed.items()}
    id = id_in(fill(Person(api, "tester"), "/connections/new", form))
    assert settings_of(api, id) == {"preset": "google-adk", "appName": "shop", "stream": "none"}


def test_an_edit_keeps_the_preset_and_a_prompt_of_several_lines(api):
    settings = {"preset": "OpenAI-Chat", "model": "small", "system": "Be brief.\n\nBe kind.", "maxSteps": 3}
    id = api.connect(AGENT, messageConfig=settings)["id"]
    fill(Person(api, "tester"), f"/connections/{id}/edit", {"name": "Renamed"})
    assert settings_of(api, id) == settings | {"preset": "openai-chat"}
