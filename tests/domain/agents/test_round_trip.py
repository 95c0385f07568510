from dataclasses import replace

import pytest

from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.secrets import mask, split_secrets
from domain.agents.connections.unmasking import restore_masked
from domain.common.errors import Invalid
from infrastructure.agents.protocols import spec_of

HOME, AWAY = "https://agent.example", "https://other.example"
BEARER = {"type": "bearer", "token": "sk-live-c123"}
OAUTH = {"type": "oauth2", "tokenUrl": "https://id.example/t", "clientId": "me", "clientSecret": "shh-shh-shh"}
LOGIN = {"url": "https://id.example/in", "body": {"password": "hunter2-long"}, "extract": {"pass": "pass"}}
IN_URL = ConnectionConfig("https://ana:pw@agent.example/v1?key=abc&token=tok-0000-c123")


def patch(stored, protocol=Protocol.HTTP, **changes):
    spec = spec_of(protocol)
    return restore_masked(replace(mask(*split_secrets(stored, spec), spec), **changes), stored, spec)


def refusal(stored, **changes):
    with pytest.raises(Invalid) as raised:
        patch(stored, **changes)
    return raised.value


def test_a_config_sent_back_as_it_was_shown_is_unchanged():
    body = {"pin": 1234, "note": "use sk-live-c123, ***please***", "rule": "***"}
    stored = replace(IN_URL, auth_config=BEARER, message_config={"body": body}, pre_chat_config=LOGIN)
    assert patch(stored) == stored


def test_credentials_survive_an_edit_of_the_url_around_them():
    edited = patch(IN_URL, base_url="https://***:***@agent.example:443/v2?token=***c123&x=1&key=***")
    assert edited.base_url == "https://ana:pw@agent.example:443/v2?token=tok-0000-c123&x=1&key=abc"


@pytest.mark.parametrize("query", ["token=***zzzz", "q=***c123", "sig=***", "token=***c123x", "key=***pad-pad"])
def test_a_mask_that_is_moved_or_altered_in_a_url_is_refused(query):
    assert refusal(IN_URL, base_url=f"{HOME}/v1?{query}").field == "baseUrl"


@pytest.mark.parametrize("token", ["***zzzz", "***", "Bearer ***c123"])
def test_a_mask_that_matches_nothing_is_refused(token):
    assert refusal(ConnectionConfig(HOME, BEARER), auth_config=BEARER | {"token": token}).field == "authConfig.token"


@pytest.mark.parametrize("url", [AWAY, "http://agent.example", f"{HOME}:8443"])
@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"auth_config": BEARER}, "authConfig.token"),
        ({"auth_config": OAUTH}, "authConfig.clientId"),
        ({"message_config": {"headers": {"X-Key": "k"}}}, "messageConfig.headers.X-Key"),
        ({"environments": {"staging": {"apiKey": "unused"}}}, "environments.staging.apiKey"),
        ({"pre_chat_config": LOGIN}, "preChatConfig.body.password"),
    ],
)
def test_a_new_origin_needs_the_secret_again(url, fields, named):
    error = refusal(ConnectionConfig(HOME, **fields), base_url=url)
    assert (error.field, url in error.problem) == (named, True)


def test_a_retyped_secret_may_go_anywhere():
    assert patch(ConnectionConfig(HOME, BEARER), base_url=AWAY, auth_config=BEARER) == ConnectionConfig(AWAY, BEARER)


def test_a_client_secret_goes_only_to_its_token_url():
    auth = OAUTH | {"tokenUrl": f"{HOME}/t", "clientSecret": "***-shh"}
    assert refusal(ConnectionConfig(HOME, OAUTH), auth_config=auth).field == "authConfig.clientSecret"


@pytest.mark.parametrize("use", [{"useAuth": True}, {"body": {"x": "{{apiKey}}"}}, {"body": ["{{pass}}"]}])
def test_another_origin_may_be_added_but_not_given_a_secret_later(use):
    stored = ConnectionConfig(HOME, BEARER, pre_chat_config=LOGIN, template_vars={"apiKey": "k-1"})
    stored = patch(stored, post_chat_config={"url": AWAY})
    assert AWAY in refusal(stored, post_chat_config={"url": AWAY} | use).problem


def test_a_variable_cannot_be_shown_by_dropping_the_use_that_made_it_secret():
    stored = ConnectionConfig(HOME, BEARER | {"token": "{{word}}"}, template_vars={"word": "sk-live-c123"})
    assert refusal(stored, auth_config={}).field == "templateVars.word"


def test_a_login_page_is_a_destination_of_its_own():
    steps = {"loginSteps": [{"action": "goto", "url": AWAY}]}
    assert AWAY in refusal(ConnectionConfig(HOME, BEARER), protocol=Protocol.BROWSER, message_config=steps).problem
    assert AWAY in refusal(ConnectionConfig(HOME, BEARER, steps), protocol=Protocol.BROWSER, base_url=AWAY).problem
