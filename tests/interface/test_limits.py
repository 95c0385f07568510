"""Each stated limit, and agents that never finish, against real processes that have little memory to spend."""

import gzip
import itertools
import json
import re
import resource
import socket
import socketserver
import threading
import time
from base64 import b64encode
from contextlib import closing, contextmanager, suppress
from hashlib import sha1

import pytest
import requests

from tests.support.api import PUBLIC, eventually
from tests.support.fuzzing import LONG
from tests.support.processes import Home
from tests.support.stub_agent import Raw
from tests.support.workbooks import row, workbook

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux caps another process's memory.")

slow = pytest.mark.skipif(not LONG, reason="It is slow. `make fuzz` runs it.")

MB = 2**20
MEMORY = 768 * MB
JSON = {"Content-Type": "application/json"}
YAML = {"Content-Type": "application/yaml"}
CASES, RUNS, FILE_RUNS = f"{PUBLIC}/test-cases", "/v1/test-runs", "/v1/file-runs"
LAUGHS = "a0: &a0 [ha, ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30))


def capped(process):
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    return process


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Every test here shares one server, which must therefore have outlived those before it."""
    with closing(Home(tmp_path_factory.mktemp("limits"))) as home:
        client = home.init()
        capped(home.serve())
        yield client
        assert requests.get(f"{home.url}/healthz", timeout=10).ok
        assert "MemoryError" not in home.log.read_text()


def refusal(api, path, status=400, **request):
    """What is said of a request that adds nothing to the log but a note of its refusal."""
    before = api.log_size()
    problem = api.call("POST", path, status, **request)
    for position in range(before + 1, api.log_size() + 1):
        assert "request.refused" in api.request("GET", f"/v1/audit/events/{position}").text
    return problem["detail"]


def conversation(turns):
    return {"type": "conversational", "design": {"turns": [{"input": "Hi"}] * turns}}


def file_run(cases, url):
    listed = [{"design": {"turns": [{"input": str(number)}]}} for number in range(cases)]
    return {"file": "many", "protocol": "http", "config": {"base_url": url}, "cases": listed}


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["with a length", "chunked"])
def test_a_body_can_have_10_mb(api, sent):
    body = json.dumps(conversation(2)).encode().rjust(10 * MB)

    api.call("POST", CASES, 201, data=sent(body), headers=JSON)
    assert "10 MB" in refusal(api, CASES, 413, data=sent(body + b" "), headers=JSON)


def world_of(size):
    """A world of about this many bytes."""
    records = {str(number): {"text": "a" * 10_000} for number in range(size // 10_020)}
    return {"key": "large", "state": {"notes": records}, "tools": {"ping": {"answers": [{"result": "pong"}]}}}


def test_a_world_can_have_20_mb(api, stub):
    world = world_of(20 * MB)

    created = api.call("POST", "/v1/worlds", 201, data=iter([json.dumps(world).encode()]), headers=JSON)
    api.finished(api.post(FILE_RUNS, file_run(1, stub().url) | {"worlds": [world]}, 202))

    assert api.get(f"/v1/worlds/{created['world_id']}")["version"] == 1
    assert "at most 20 MB" in refusal(api, "/v1/file-imports", json={"worlds": [world_of(21 * MB)]})
    assert "30 MB" in refusal(api, FILE_RUNS, 413, data=b" " * (30 * MB + 1), headers=JSON)


def test_a_large_body_is_not_awaited_from_someone_who_may_not_write(api):
    head = f"POST /v1/worlds HTTP/1.1\r\nHost: {api.url[7:]}\r\nAuthorization: Bearer tgo_live_unknown\r\n"
    eleven_mb = [b"100000\r\n" + b" " * MB + b"\r\n"] * 11

    assert answer_to(api, f"{head}Content-Length: {11 * MB}\r\n\r\n").startswith(b"HTTP/1.1 401")
    assert answer_to(api, f"{head}Transfer-Encoding: chunked\r\n\r\n", eleven_mb).startswith(b"HTTP/1.1 401")


def answer_to(api, start, more=()):
    """The server's answer to a request that is sent until it answers, up to twice the memory that it has."""
    with socket.create_connection(("127.0.0.1", int(api.url.rpartition(":")[2])), timeout=20) as connection:

        def send():
            with suppress(OSError):
                for piece in itertools.chain([start.encode()], itertools.islice(more, 2 * MEMORY // MB)):
                    connection.sendall(piece)

        threading.Thread(target=send, daemon=True).start()
        answer = connection.recv(4096)
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        return answer


@pytest.mark.parametrize("path", [CASES, "/api/v1/mcp", "/oauth/token"])
def test_a_body_that_is_too_long_is_refused_before_its_end(api, path):
    head = f"POST {path} HTTP/1.1\r\nHost: {api.url[7:]}\r\nAuthorization: Bearer {api.key}\r\n"
    head += "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
    chunks = itertools.repeat(b"100000\r\n" + b" " * MB + b"\r\n")

    assert answer_to(api, f"{head}Transfer-Encoding: chunked\r\n\r\n", chunks).startswith(b"HTTP/1.1 413")
    assert answer_to(api, f"{head}Content-Length: {2**40}\r\n\r\n").startswith(b"HTTP/1.1 413")


def test_a_requests_line_and_headers_can_have_64_kb(api):
    def of(size):
        return "GET /healthz HTTP/1.1\r\nX-Long: ".ljust(size - 4, "a") + "\r\n\r\n"

    assert answer_to(api, of(65_536)).startswith(b"HTTP/1.1 200")
    assert b"limit of 64 kB" in answer_to(api, of(65_537))


@pytest.mark.parametrize("piece", [b"a" * MB, b"a\r\nX-More: " * (MB // 11)], ids=["one header", "many"])
def test_headers_that_never_end_are_refused(api, piece):
    assert answer_to(api, "GET /healthz HTTP/1.1\r\nX-Long: ", itertools.repeat(piece)).startswith(b"HTTP/1.1 400")


def test_json_can_be_nested_64_deep(api):
    def connection(depth):
        body = json.loads("[" * (depth - 2) + '"{{input}}"' + "]" * (depth - 2))
        where = {"name": "Deep", "protocol": "http", "baseUrl": "http://127.0.0.1"}
        return where | {"authConfig": {}, "messageConfig": {"body": body}}

    api.post(f"{PUBLIC}/agent-connections", connection(64))
    assert "64 levels" in refusal(api, f"{PUBLIC}/agent-connections", json=connection(65))
    assert "64 levels" in refusal(api, CASES, data="[" * 10 * MB, headers=JSON)


@pytest.mark.parametrize(
    ("text", "says"),
    [("[" * MB, "nest"), ("- " * MB, "50 deep"), (LAUGHS, "1,000,000 characters"), ("a" * 6 * MB, "5,000,000")],
    ids=["brackets", "dashes", "aliases", "size"],
)
def test_yaml_is_not_expanded_past_its_limits(api, text, says):
    assert says in refusal(api, "/v1/scenarios", data=text, headers=YAML)


@pytest.mark.parametrize(
    ("path", "field", "says"),
    [(RUNS, "scenario_keys", "50000"), (FILE_RUNS, "cases", "50000"), (FILE_RUNS, "scenarios", "scenarios[0]")],
)
def test_a_list_of_millions_of_wrong_items_is_refused(api, path, field, says):
    assert says in refusal(api, path, data=f'{{"{field}": [{"1," * 5_000_000}1]}}', headers=JSON)


def test_a_body_of_very_many_unknown_fields_is_refused(api):
    assert "1,000 fields" in refusal(api, RUNS, json=dict.fromkeys(range(100_000), 1))


def test_a_case_can_have_100_turns(api, stub):
    agent = stub()

    api.execute(api.connect(agent.url), api.post(CASES, conversation(100)))

    assert len(agent.requests) == 100
    assert "100" in refusal(api, CASES, json=conversation(101))


def test_a_run_of_over_50_000_cases_is_refused(api, stub):
    assert "50000" in refusal(api, FILE_RUNS, json=file_run(50_001, stub().url))


@slow
def test_a_run_can_have_50_000_cases(api, stub):
    run = api.post(FILE_RUNS, file_run(50_000, stub().url) | {"concurrency": 50}, 202)

    eventually(lambda: time.sleep(2) or api.get(RUNS, limit=1, status="DONE", number=run["number"])["data"], 600)
    assert (
        requests.get(f"{api.url}{RUNS}/{run['test_run_id']}", headers={"Authorization": f"Bearer {api.key}"}).json()[
            "counts"
        ]["total"]
        == 50_000
    )


def test_500_attempts_can_be_in_flight_at_once(api, stub):
    all_here = threading.Barrier(500, timeout=50)
    agent = stub(lambda _: str(all_here.wait()))
    asked = file_run(500, agent.url)
    for case in asked["cases"]:
        case["design"]["turns"][0]["checks"] = [{"type": "regex", "value": r"^\d+$"}]

    assert api.finished(api.post(FILE_RUNS, asked | {"concurrency": 500}, 202))["counts"]["pass"] == 500
    assert "500" in refusal(api, FILE_RUNS, json=asked | {"concurrency": 501})


@slow
def test_an_attempt_can_make_1_000_sandbox_calls(api, stub):
    statuses = []

    def agent(request):
        sandbox = request.json["sandbox"]
        with requests.Session() as session:
            session.auth, session.trust_env = (sandbox["api_key"], ""), False
            path = f"{sandbox['url']}/v1/customers/{request.json['customer_id']}"
            statuses.extend(session.get(path).status_code for _ in range(1003))
        return "Done."

    attempt = api.attempt(api.run(stub(agent).url, "refund_full", settings={"messageConfig": {"timeoutMs": 120_000}}))

    assert statuses == [200] * 1000 + [403] * 3
    assert (attempt["verdict"], len(attempt["sandbox_calls"])) == ("INCONCLUSIVE", 1001)
    assert "sandbox calls an attempt" in attempt["reason"]


def attempt_of(api, url, **message):
    """Of a case that any reply with an "a" in it would pass."""
    case = {"design": {"turns": [{"input": "Hi", "checks": [{"type": "contains", "value": "a"}]}]}}
    asked = {"file": url, "protocol": "websocket" if url.startswith("ws") else "http", "cases": [case]}
    return api.post(FILE_RUNS, asked | {"config": {"base_url": url, "message_config": message}}, 202)


def test_a_reply_can_have_1_mb(api, stub):
    agents = [stub(lambda _, size=size: Raw(200, "a" * size)) for size in (MB, MB + 1)]

    runs = [attempt_of(api, agent.url, responseFormat="text") for agent in agents]

    at, past = (api.attempt(api.finished(run)) for run in runs)
    assert (at["verdict"], past["verdict"]) == ("PASS", "INCONCLUSIVE")
    assert "limit of 1 MB" in past["reason"]


@contextmanager
def endless(start, again, pause):
    """An agent that answers with `start`, and then with `again` until it is hung up on."""
    hung_up = threading.Event()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            headers = dict(line.rstrip().partition(b": ")[::2] for line in itertools.takewhile(bytes.strip, self.rfile))
            key = headers.get(b"Sec-WebSocket-Key", b"") + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
            with suppress(OSError):
                self.wfile.write(start.replace(b"ACCEPT", b64encode(sha1(key).digest())))
                if start.startswith(UPGRADE):  # Its ping is answered, and the message awaited.
                    self.rfile.read(6)
                    self.wfile.write(b"\x8a\x00")
                    self.rfile.read(1)
                while True:
                    self.wfile.write(again)
                    time.sleep(pause)
            hung_up.set()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads, server.block_on_close = True, False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"{'ws' if start.startswith(UPGRADE) else 'http'}://127.0.0.1:{server.server_address[1]}", hung_up
        server.shutdown()


OK = b"HTTP/1.1 200 OK\r\n"
GZIP = OK + b"Content-Encoding: gzip\r\n\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
UPGRADE = b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: ACCEPT\r\n\r\n"
SSE = {"stream": "sse"}
FRAMES = {"responseFormat": "text", "done": "[DONE]"}
LATE, LARGE, NOT_HTTP = "within 500 ms", "limit of 1 MB", "valid HTTP|broke off"

# What comes first, what is then repeated, the pause between repeats, the connection's settings, and the cause.
NEVER_ENDING = {
    "a dripped header": (OK + b"X-Slow: ", b"a", 0.02, {}, LATE),
    "a dripped body": (OK + b'\r\n{"reply": "', b"a", 0.02, {}, LATE),
    "a dripped event": (OK + b'\r\ndata: {"reply": "a"}\n\ndata: ', b"a", 0.02, SSE, LATE),
    "a dripped frame": (UPGRADE, b"\x01\x7e\x7e", 0.02, FRAMES, LATE),
    "a header": (OK + b"X-Long: ", b"a" * 9999, 0, {}, NOT_HTTP),
    "headers": (OK, b"X-More: a\r\n" * 999, 0, {}, NOT_HTTP),
    "interim answers": (b"", b"HTTP/1.1 102 Processing\r\n\r\n" * 999, 0, {}, LATE),
    "a body": (OK + b"\r\n", b"a" * 9999, 0, {}, LARGE),
    "an error's body": (b"HTTP/1.1 500 Oh\r\n\r\n", b"a" * 9999, 0, {}, "HTTP 500"),
    "trailers": (CHUNKED + b"0\r\n", b"X-More: a\r\n" * 999, 0, {}, NOT_HTTP),
    "compressed spaces": (GZIP, gzip.compress(b" " * 16 * MB) * 64, 0, {}, LARGE),
    "compressed nothing": (GZIP, gzip.compress(b"") * 999, 0, {}, NOT_HTTP),
    "compressed blank lines": (GZIP, gzip.compress(b"\n" * 16 * MB) * 64, 0, SSE, LATE),
    "empty events": (OK + b"\r\n", b'data: {"reply": ""}\n\n' * 999, 0, SSE, LATE),
    "a frame": (UPGRADE, b"\x81\x7f" + (2**40).to_bytes(8) + b"a" * 9999, 0, FRAMES, LARGE),
    "frames": (UPGRADE, (b"\x81\x7d" + b"a" * 125) * 999, 0, FRAMES, LARGE),
    "empty frames": (UPGRADE, b"\x81\x00" * 9999, 0, FRAMES, LATE),
    "pings": (UPGRADE, (b"\x89\x7d" + b"a" * 125) * 999, 0, FRAMES, LATE),
}


@pytest.mark.parametrize("name", NEVER_ENDING)
def test_an_agent_that_never_ends_is_hung_up_on(api, name):
    *behaviour, message, cause = NEVER_ENDING[name]
    with endless(*behaviour) as (url, hung_up):
        run = attempt_of(api, url, timeoutMs=500 if cause == LATE else 60_000, **message)

        assert hung_up.wait(20)
        attempt = api.attempt(api.finished(run))
        assert attempt["verdict"] == "INCONCLUSIVE"
        assert re.search(cause, attempt["reason"])


ONE_CASE = row("input", "contains") + row("Hi", "Hello")
EVERYWHERE = 'ref="C3:XFD1048576"'
ENTITIES = '<!DOCTYPE a [<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 9}">' for n in range(20)) + "]>"


def promptfoo(prompt, values):
    return json.dumps({"prompts": [prompt], "tests": [{"vars": {"a": value}} for value in values]}).encode()


# Small files that stand for gigabytes.
EXPANDING = {
    "bytes.xlsx": (lambda: workbook(ONE_CASE + " " * 10**8), "unpacks to more than 100,000,000 bytes"),
    "blanks.xlsx": (lambda: workbook(ONE_CASE + f"<row>{'<c/>' * 10_000}</row>" * 2000), "3,000,000 XML elements"),
    "wide.xlsx": (
        lambda: workbook("".join(f'<row><c r="XFD{n + 1}"><v>1</v></c></row>' for n in range(9999))),
        "3,000,000 cells",
    ),
    "entities.xlsx": (lambda: workbook(ONE_CASE + row("&a20;"), before=ENTITIES), "XML entities"),
    "prompt.json": (lambda: promptfoo("{{a}}" * 20_000, ["a" * 90_000]), "100,000 characters"),
    "tests.json": (lambda: promptfoo("a" * 90_000 + "{{a}}", range(20_000)), "100,000,000 bytes"),
}


def run_file(folder, url, name, content):
    """The exit code of `testigo run`, and what it said."""
    (folder / name).write_bytes(content)
    (folder / "testigo.yaml").write_text(json.dumps({"agent": {"url": url}, "cases": name}))
    with closing(Home(folder)) as home:
        return capped(home.spawn("run", "testigo.yaml")).wait(60), home.log.read_text()


@pytest.mark.parametrize("name", EXPANDING)
def test_a_case_file_is_not_expanded_past_its_limits(tmp_path, stub, name):
    content, limit = EXPANDING[name]
    agent = stub()

    code, said = run_file(tmp_path, agent.url, name, content())

    assert (code, limit in said, agent.requests) == (2, True, []), said


def test_a_merge_or_a_link_over_a_whole_sheet_costs_nothing(tmp_path, stub):
    ranges = f"<mergeCells><mergeCell {EVERYWHERE}/></mergeCells><hyperlinks><hyperlink {EVERYWHERE}/></hyperlinks>"

    code, said = run_file(tmp_path, stub().url, "cases.xlsx", workbook(ONE_CASE, ranges))

    assert code == 0, said
