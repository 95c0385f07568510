import pytest

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.secrets import reveal, secret_values, split_secrets
from domain.agents.connections.settings import validate
from domain.common.errors import Invalid
from infrastructure.agents.browser.bubbles import Bubble, new_texts
from infrastructure.agents.protocols.browser import SPEC


def config(variables=None, **settings):
    message = {"inputSelector": "#in", "replySelector": ".bot", **settings}
    return ConnectionConfig("https://chat.example", message_config=message, template_vars=variables)


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"replySelector": None}, "replySelector: is required"),
        ({"sendSelecter": "#go"}, "Did you mean .?sendSelector"),
        ({"timeoutMs": 500}, "timeoutMs: must be more than quietMs"),
        ({"loginSteps": {}}, "loginSteps: must be a list"),
        ({"loginSteps": [{"action": "type"}]}, r"loginSteps\[0\].action: must be one of"),
        ({"loginSteps": [{"action": "goto", "url": "file:///page.html"}]}, "must start with http"),
        ({"loginSteps": [{"action": "goto", "url": "https://a:b@sso.example"}]}, "Put them in authConfig"),
        ({"loginSteps": [{"action": "wait", "ms": 5, "selector": "p"}]}, "two steps"),
        ({"loginSteps": [{"action": "fill", "selector": "p", "value": "***word"}]}, "masked"),
    ],
)
def test_a_wrong_setting_is_refused_by_its_place(settings, refusal):
    with pytest.raises(Invalid, match=refusal):
        validate(SPEC, config(**settings))


def test_filled_values_and_their_variables_are_secrets():
    steps = [{"action": "fill", "selector": "#p", "value": value} for value in ("open-sesame", "{{who}}")]
    whole = config({"who": "ana@shop.example"}, loginSteps=steps)
    stored, secrets = split_secrets(whole, SPEC)
    assert "sesame" not in repr(stored) and "ana@" not in repr(stored)
    assert secret_values(whole, {}, SPEC) == {"open-sesame", "ana@shop.example"}
    assert reveal(stored, secrets) == whole


@pytest.mark.parametrize(
    ("before", "now", "in_place", "new"),
    [
        pytest.param("1:hi", "1:hi 2:a 3:b", False, "a b", id="added"),
        pytest.param("1:ok", "1:ok 2:ok", False, "ok", id="the same reply again"),
        pytest.param("1:hi", "1:hi-edited", False, "", id="an earlier bubble is edited"),
        pytest.param("1:hi 2:a", "3:hi 4:a 5:b", False, "b", id="all redrawn"),
        pytest.param("1:hi 2:a", "1:hi 3:a", False, "", id="the last redrawn"),
        pytest.param("1:hi 2:a", "3:hi-edited 4:a-edited", False, "", id="redrawn and edited"),
        pytest.param("1:hi 2:a", "3:a 4:b", False, "b", id="redrawn without the oldest"),
        pytest.param("2:a", "1:older 2:a", False, "", id="history loaded above"),
        pytest.param("1:a", "1:b", True, "b", id="in place"),
        pytest.param("1:a", "1:a", True, "", id="in place and unchanged"),
    ],
)
def test_a_reply_is_only_what_is_new(before, now, in_place, new):
    before, now = ([Bubble(*word.split(":")) for word in words.split()] for words in (before, now))
    assert new_texts(before, now, in_place) == new.split()
