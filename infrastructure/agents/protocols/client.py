"""An agent that `testigo run` runs itself. In place of a URL the connection has a description, which is never run."""

from contextlib import nullcontext
from dataclasses import dataclass

from domain.agents.connections.protocol import SETTLE, ProtocolSpec, public
from domain.agents.connections.reports import REPORT_SETTINGS, ReportReader, read_report_settings
from domain.agents.connections.requests import TIMEOUT
from domain.agents.connections.urls import Endpoint
from domain.agents.connections.usage import USAGE_SETTINGS, UsageReader, read_usage_settings
from domain.agents.traces.settings import TRACE_SETTINGS, TRACES
from domain.common.fields import Fields
from domain.common.json_paths import JsonPath, parse_path
from infrastructure.agents.protocols import Connecting, Connector
from infrastructure.agents.protocols.http import RESPONSE_PATH


@dataclass(frozen=True)
class ClientMessages:
    timeout_ms: int
    response_path: JsonPath
    usage_reader: UsageReader
    report_reader: ReportReader
    outlasts_reply: bool
    """Whether the agent is given time after its last reply, to go on acting or to send spans."""


def _read(fields: Fields, _: Endpoint) -> ClientMessages:
    path = fields.get("responsePath", default=parse_path("reply"))
    readers = read_usage_settings(fields), read_report_settings(fields)
    return ClientMessages(fields.get("timeoutMs"), path, *readers, bool(SETTLE.read(fields) or TRACES.read(fields)))


_SETTINGS = (public(RESPONSE_PATH), TIMEOUT, *USAGE_SETTINGS, *REPORT_SETTINGS, *TRACE_SETTINGS)
SPEC = ProtocolSpec("Run by the client", _SETTINGS, _read, schemes=())


def connect(messages: ClientMessages, connector: Connector) -> Connecting:
    from infrastructure.agents.client_channel import ClientChannel

    return nullcontext(connector.agent(lambda caller, _: ClientChannel(messages, connector.target.client, caller)))
