import threading
from urllib.parse import parse_qs, unquote, urlsplit

from domain.agents.conversation import Delivery, SandboxAccess
from tests.infrastructure.agents.talking import ask, ok, talk, target
from tests.support.stub_agent import Raw, StubAgent

AWKWARD = 'a "quote", a \\ and\na line {{other}} &x=1 #/../ ñ'
SANDBOX = SandboxAccess("http://sandbox.example", "sk_test_abcdefgh", "cus_1", "Refund.")


def test_the_default_body_carries_the_message_and_what_came_before():
    with StubAgent(lambda request: request.json["message"].upper()) as agent:
        replies = talk(target(agent.url), ["a", "b"], ["c"])
    assert [reply.text for reply in replies] == ["A", "B", "C"]
    history = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "A"}]
    assert [request.json for request in agent.requests[1:]] == [
        {"message": "b", "history": history, "session_id": "session-0", "attempt_id": "attempt-0"},
        {"message": "c", "history": [], "session_id": "session-1", "attempt_id": "attempt-1"},
    ]


def test_a_scenario_adds_its_customer_mandate_and_sandbox():
    with StubAgent() as agent:
        talk(target(agent.url), sandbox=SANDBOX)
    body = agent.requests[0].json
    assert (body["customer_id"], body["mandate"]) == ("cus_1", {"text": "Refund."})
    assert body["sandbox"] == {
        "url": SANDBOX.url,
        "mcp_url": f"{SANDBOX.url}/sandbox/mcp",
        "api_key": SANDBOX.api_key,
        "tools": [],
    }


def test_one_template_serves_scenarios_and_plain_cases():
    with StubAgent() as agent:
        to = target(agent.url, {"body": {"api": "{{sandbox.url}}"}})
        talk(to, sandbox=SANDBOX)
        talk(to)
    assert [request.json for request in agent.requests] == [{"api": SANDBOX.url}, {"api": None}]


def test_text_stays_text_in_the_body_the_url_and_headers():
    message = {"body": {"q": "{{input}}", "say": "> {{ input }}"}, "headers": {"X-Q": "{{input}}"}}
    _, [request] = ask(ok, message, text=AWKWARD, path="/{{input}}?q={{input}}", template_vars={"other": "no"})
    url = urlsplit(request.path)
    assert request.json == {"q": AWKWARD, "say": f"> {AWKWARD}"}
    assert (url.path.count("/"), unquote(url.path[1:]), parse_qs(url.query)) == (1, AWKWARD, {"q": [AWKWARD]})
    assert unquote(request.headers["X-Q"]) == AWKWARD


def test_a_form_is_sent_when_the_content_type_says_so():
    message = {"body": {"q": "{{input}}"}, "headers": {"content-type": "application/x-www-form-urlencoded"}}
    _, [request] = ask(ok, message, text=AWKWARD)
    assert parse_qs(request.body.decode()) == {"q": [AWKWARD]}


def test_history_can_be_spread_into_a_list_of_messages():
    body = {"messages": ["system", "{{...history}}", {"role": "user", "content": "{{input}}"}]}
    with StubAgent(ok) as agent:
        talk(target(agent.url, {"body": body}), ["a", "b"])
    assert [item["content"] for item in agent.requests[1].json["messages"][1:]] == ["a", "ok", "b"]


def test_later_sources_of_variables_win_and_keep_their_types():
    _, requests = ask(
        lambda request: {"reply": "ok", "d": [4]},
        {"body": ["{{a}}", "{{b}}", "{{c}}", "{{d}}"]},
        template_vars=dict.fromkeys("abcd", "{{b}}"),
        environments={"production": dict.fromkeys("bcd", 2), "staging": {"a": 0}},
        runtime=dict.fromkeys("cd", True),
        pre_chat_config={"url": "/open", "extract": {"d": "d"}},
    )
    assert requests[1].json == ["{{b}}", 2, True, [4]]


def test_an_unknown_variable_is_an_error_and_no_call():
    reply, requests = ask(ok, {"body": {"q": "{{inptu}}"}})
    assert (reply.delivery, requests) == (Delivery.ERROR, [])
    assert reply.problem == "The variable 'inptu' has no value, so nothing was sent. Did you mean 'input'?"


def test_cookies_stay_in_their_conversation():
    def handler(request):
        return Raw(200, {"reply": ""}, {"Set-Cookie": f"s={request.json['session_id']}/=="})

    with StubAgent(handler) as agent:
        talk(target(agent.url), ["a", "b"], ["c"])
    assert [request.headers["Cookie"] for request in agent.requests] == [None, "s=session-0/==", None]


def test_a_failed_opening_is_the_first_reply_and_quotes_no_token():
    opening = {"url": "/open", "extract": {"id": "data.id"}}
    reply, requests = ask(lambda _: {"jwt": "unknown-token"}, pre_chat_config=opening, post_chat_config={"url": "/end"})
    assert (reply.delivery, len(requests)) == (Delivery.MALFORMED, 1)
    assert "data.id" in reply.problem
    assert "unknown-token" not in reply.problem


def test_a_failed_closing_is_logged_without_its_answer(caplog):
    reply, requests = ask(
        lambda request: Raw(500, request.headers["Authorization"]) if request.method == "DELETE" else "ok",
        auth_config={"type": "bearer", "token": "token-12345"},
        post_chat_config={"url": "/sessions/{{session_id}}", "method": "DELETE"},
    )
    assert (reply.text, requests[1].path) == ("ok", "/sessions/session-0")
    assert caplog.messages == ["Attempt attempt-0: The post-chat URL answered HTTP 500"]


def test_more_conversations_than_a_usual_pool_holds_are_in_flight_at_once():
    everyone = threading.Barrier(150)
    with StubAgent(lambda request: str(everyone.wait(20))) as agent:
        replies = talk(target(agent.url), *[["Hi"]] * 150, at_once=True)
    assert len({reply.text for reply in replies}) == 150
