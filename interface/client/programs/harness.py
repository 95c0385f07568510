"""Calls a user's function for each turn. It runs in the user's Python, 3.9 or later, on the standard library alone.

As a script, it is given the function's name, and exchanges JSON lines with `function_agent.py`. Importing it changes
nothing, so `call` also serves a function in the caller's own process.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import dataclasses
import functools
import importlib
import importlib.util
import inspect
import json
import keyword
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, Literal, Union

FIELDS = ("message", "history", "session_id", "attempt_id", "customer_id", "mandate", "sandbox", "traceparent", "tools")
MAX_ANSWER = 1024 * 1024

_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "null": type(None)}
_WRITTEN_AS_TEXT = ("datetime", "decimal", "uuid")
"""The modules whose values may be in an answer."""

_MIXED_UP = "The function used the tools of another conversation. Use the tools that each call is given, and keep none"
_turns: contextvars.ContextVar[list[str]] = contextvars.ContextVar("turns")
"""Holds the sandbox's key of the turn that this code runs for, until that turn ends."""
_mixed_up: set[str] = set()
"""The keys of the sandboxes whose calls no longer show what the agent would have done."""


class UnusableFunction(Exception):
    """The function cannot be found, or does not take or return what it must."""


class ToolRefused(Exception):
    """The world did not serve a call. `status` is its HTTP status, and `error` all that it said."""

    def __init__(self, status: int, error: dict[str, Any]) -> None:
        super().__init__(error.get("message") or f"The sandbox answered HTTP {status}.")
        self.status, self.error = status, error


async def call(function: Callable[..., Any], body: Mapping[str, Any]) -> str:
    """Returns the function's answer to a turn, as JSON. What the function raises is passed on."""
    work = functools.partial(function, **arguments_for(function, body))
    key = (body.get("sandbox") or {}).get("api_key", "")
    _turns.set(keys := [key])
    try:
        answer = work() if inspect.iscoroutinefunction(function) else await _in_thread(work)
        if inspect.isawaitable(answer):
            answer = await answer
    finally:
        keys.clear()  # A worker that the turn has started may go on to serve other conversations.
    if key and key in _mixed_up:
        raise UnusableFunction(_MIXED_UP)
    if not isinstance(answer, (str, dict)):
        raise UnusableFunction(f"The function must return text or a dict, and it returned {type(answer).__name__}")
    return json.dumps(answer, default=_as_json, ensure_ascii=False, allow_nan=False)


def arguments_for(function: Callable[..., Any], body: Mapping[str, Any]) -> dict[str, Any]:
    """A field that this turn does not have is None, unless the function has a default for it."""
    arguments: dict[str, Any] = {}
    takes_tools = False
    for name, parameter in inspect.signature(function).parameters.items():
        is_required = parameter.default is parameter.empty
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments.update(body)
            takes_tools = True
        elif name in FIELDS and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            takes_tools = takes_tools or name == "tools"
            if name in body or is_required:
                arguments[name] = body.get(name)
        elif is_required and parameter.kind is not parameter.VAR_POSITIONAL:
            raise UnusableFunction(f"The function needs '{name}'. It can take only these, by name: {', '.join(FIELDS)}")
    return {**arguments, "tools": tools_of(body.get("sandbox"))} if takes_tools else arguments


def _as_json(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if type(value).__module__ in _WRITTEN_AS_TEXT:
        return str(value)
    raise UnusableFunction(f"The function's answer holds a value of type {type(value).__name__}, which is not JSON")


def _in_thread(work: Callable[[], Any]) -> asyncio.Future[Any]:
    """Each call has a thread of its own, so that one that never returns holds up neither the others nor the exit."""
    done: Future[Any] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except StopIteration as error:  # No future of asyncio can hold it.
            done.set_exception(RuntimeError(repr(error)).with_traceback(error.__traceback__))
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return asyncio.wrap_future(done)


def tools_of(sandbox: Mapping[str, Any] | None) -> dict[str, Callable[..., Any]]:
    """The world's tools as plain functions, by name. Outside a scenario there are none."""
    return {each["function"]["name"]: _tool(sandbox, each["function"]) for each in sandbox["tools"]} if sandbox else {}


def _tool(sandbox: Mapping[str, Any], described: Mapping[str, Any]) -> Callable[..., Any]:
    name, schema = described["name"], described["parameters"]
    signature, names, docstring = _declaration(json.dumps(described))

    def is_given(key: str, value: Any) -> bool:
        """Frameworks pass None for each argument that the model left out."""
        has_default = schema.get("properties", {}).get(key, {}).get("default") is not None
        return value is not None or key in schema.get("required", ()) or has_default

    def tool(*positional: Any, **named: Any) -> Any:
        if others := set(_turns.get([])) - {sandbox["api_key"]}:
            _mixed_up.update(others, [sandbox["api_key"]])
            raise UnusableFunction(_MIXED_UP)
        # The world judges the arguments, so that a wrong call is recorded like any other.
        given = {**signature.bind_partial(*positional).arguments, **named}
        sent = {names.get(key, key): value for key, value in given.items()}
        return _post(sandbox, name, {key: value for key, value in sent.items() if is_given(key, value)})

    tool.__name__ = tool.__qualname__ = name
    tool.__doc__ = docstring
    tool.__annotations__ = {key: each.annotation for key, each in signature.parameters.items()}
    tool.__annotations__["return"] = Any
    vars(tool)["__signature__"] = signature
    return tool


@functools.lru_cache(maxsize=1024)
def _declaration(described_json: str) -> tuple[inspect.Signature, dict[str, str], str]:
    """A tool's signature, the world's name for each of its parameters, and its docstring."""
    described = json.loads(described_json)
    properties, required = described["parameters"].get("properties", {}), described["parameters"].get("required", ())
    parameters, notes = [], []
    names: dict[str, str] = {}
    for key in sorted(properties, key=lambda key: key not in required):
        name = re.sub(r"^(?=[\d_]|$)", "arg_", re.sub(r"\W", "_", key, flags=re.ASCII))
        while keyword.iskeyword(name) or name in names or (name != key and name in properties):
            name += "_"
        names[name], schema = key, properties[key]
        default = inspect.Parameter.empty if key in required else schema.get("default")
        annotation = _union([_annotation(schema), type(None)]) if default is None else _annotation(schema)
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        parameters.append(inspect.Parameter(name, kind, default=default, annotation=annotation))
        if schema.get("description"):
            notes.append(f"\n    {name}: {' '.join(schema['description'].split())}")
    docstring = (described.get("description") or described["name"]) + ("\n\nArgs:" + "".join(notes) if notes else "")
    return inspect.Signature(parameters, return_annotation=Any), names, docstring


def _annotation(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return Any
    kind, options = schema.get("type"), schema.get("anyOf") or schema.get("oneOf")
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    if values and all(isinstance(each, (str, int)) for each in values):
        return Literal[tuple(values)]
    if options or isinstance(kind, list):
        return _union([_annotation(each) for each in options or [{**schema, "type": each} for each in schema["type"]]])
    if kind == "array":
        return list.__class_getitem__(_annotation(schema.get("items")))
    if kind == "object" and schema.get("properties"):
        return _object_type(schema)
    if kind == "object":
        return dict.__class_getitem__((str, _annotation(schema.get("additionalProperties"))))
    return _TYPES.get(str(kind), Any)


def _union(options: list[Any]) -> Any:
    return Any if Any in options else Union[tuple(options)]  # noqa: UP007 (Python 3.9 has no | for types.)


def _object_type(schema: dict[str, Any]) -> type:
    """A dict that shows its keys to pydantic, through which the frameworks describe a tool to a model."""
    hooks = {
        "__get_pydantic_core_schema__": staticmethod(lambda _, handler: handler(dict)),
        "__get_pydantic_json_schema__": staticmethod(lambda _, handler: json.loads(json.dumps(schema))),
    }
    return type("Object", (dict,), hooks)


def _post(sandbox: Mapping[str, Any], name: str, arguments: dict[str, Any]) -> Any:
    from urllib.error import HTTPError
    from urllib.request import Request

    headers = {"Authorization": f"Bearer {sandbox['api_key']}", "Content-Type": "application/json"}
    request = Request(f"{sandbox['url']}/tools/{name}", json.dumps(arguments, default=_as_json).encode(), headers)
    try:
        with _opener(sandbox["url"]).open(request) as response:
            return json.load(response)["result"]
    except HTTPError as refusal:
        with refusal:
            raise ToolRefused(refusal.code, json.load(refusal)["error"]) from None


@functools.lru_cache(maxsize=16)
def _opener(url: str) -> Any:
    """A proxy could not reach a sandbox on this machine."""
    from urllib.request import ProxyHandler, build_opener

    is_here = re.match(r"https?://(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])(:|/|$)", url)
    return build_opener(ProxyHandler({} if is_here else None))


def _load(target: str) -> Callable[..., Any]:
    """`target` is file.py:name or package.module:name."""
    source, _, name = target.rpartition(":")
    found: Any = _import_file(Path(source).absolute()) if source.endswith(".py") else importlib.import_module(source)
    for part in name.split("."):
        if not hasattr(found, part):
            raise UnusableFunction(f"{source} has no '{name}'")
        found = getattr(found, part)
    if not callable(found) or isinstance(found, type):
        raise UnusableFunction(f"'{name}' in {source} is not a function")
    function: Callable[..., Any] = found
    arguments_for(function, {})
    return function


def _import_file(file: Path) -> ModuleType:
    """A file in a package is imported as part of it, so that its relative imports work."""
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    sys.path.insert(0, str(root))
    if root != file.parent:
        return importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts))
    name = f"{file.stem}_agent" if file.stem in sys.modules else file.stem
    spec: Any = importlib.util.spec_from_file_location(name, file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    ours = (__file__, importlib.__file__, "<frozen importlib")
    return [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]


def _traceback(error: BaseException) -> str:
    if isinstance(error, UnusableFunction):
        return f"{error}.\n"
    described = traceback.TracebackException.from_exception(error)
    described.stack = traceback.StackSummary.from_list(_users_frames(error))
    return "".join(described.format())


def _failure(error: BaseException) -> dict[str, str]:
    """It names the last line of the user's own code that the exception passed through."""
    if isinstance(error, UnusableFunction):
        return {"problem": str(error)}
    frames = _users_frames(error)
    own = [
        each for each in frames if each.filename.startswith(str(Path.cwd())) and "site-packages" not in each.filename
    ]
    where = "".join(f" at {Path(each.filename).name}, line {each.lineno}" for each in (own or frames)[-1:])
    said = "".join(traceback.format_exception_only(type(error), error)).partition(": ")[2]
    return {"problem": f"The agent raised {type(error).__name__}{where}", "text": said[:MAX_ANSWER]}


def _send(answers: BinaryIO, message: Mapping[str, Any]) -> None:
    answers.write(b"\n" + json.dumps(message).encode() + b"\n")
    answers.flush()


def _export_spans(url: str | None) -> Callable[[Mapping[str, Any]], contextlib.AbstractContextManager[Any]]:
    """Sends the process's spans to Testigo, if it asks for them. Returns what puts a turn's call inside its trace."""
    if not url:
        return contextlib.nullcontext
    try:
        from opentelemetry import trace
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
    except ImportError:
        needed = "opentelemetry-sdk and opentelemetry-exporter-otlp-proto-http"
        print(f"Warning: for traces, install {needed} for {sys.executable}.", file=sys.stderr, flush=True)
        return contextlib.nullcontext
    provider: Any = trace.get_tracer_provider()
    if not hasattr(provider, "add_span_processor"):  # The agent has set up none of its own.
        trace.set_tracer_provider(provider := TracerProvider(shutdown_on_exit=False))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(url)))
    tracer, propagator = provider.get_tracer("testigo"), TraceContextTextMapPropagator()
    # This span ends after the function's own, and so shows that they have all been sent.
    return lambda body: tracer.start_as_current_span("turn", propagator.extract(body))


async def _serve(
    function: Callable[..., Any], traced: Callable[..., Any], requests: BinaryIO, answers: BinaryIO
) -> None:
    """A request with a body starts a call, and one without cancels it."""
    calls: dict[int, asyncio.Task[None]] = {}
    shown = set()

    async def answer(id: int, body: Mapping[str, Any]) -> None:
        try:
            with traced(body):
                outcome = {"text": (await call(function, body))[: MAX_ANSWER + 1]}
        except BaseException as error:
            outcome = _failure(error)
            if id in calls and outcome["problem"] not in shown:
                shown.add(outcome["problem"])
                os.write(2, _traceback(error).encode(errors="replace"))
        if calls.pop(id, None):
            _send(answers, {"id": id, **outcome})

    reader = asyncio.StreamReader(limit=sys.maxsize)
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), requests)
    async for line in reader:
        request = json.loads(line)
        if "body" in request:
            calls[request["id"]] = asyncio.ensure_future(answer(request["id"], request["body"]))
        elif request["id"] in calls:
            calls.pop(request["id"]).cancel()


def main() -> None:
    # The protocol moves to descriptors of its own, where neither print nor C code nor a child process can touch it.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with contextlib.suppress(ValueError):  # PYTHONSAFEPATH has already left it out.
        sys.path.remove(str(Path(__file__).resolve().parent))
    sys.path.insert(0, str(Path.cwd()))
    target = sys.argv.pop()
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    try:
        function = _load(target)
        traced = _export_spans(os.environ.get("TESTIGO_TRACES_URL"))
    except BaseException as error:
        _send(answers, {"loaded": False, "text": _traceback(error)})
        return
    _send(answers, {"loaded": True})
    asyncio.set_event_loop(loop)
    loop.run_until_complete(_serve(function, traced, requests, answers))


if __name__ == "__main__":
    main()
