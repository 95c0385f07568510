"""The settings for traces, on a connection and in the environment of an agent that Testigo starts."""

from dataclasses import dataclass, replace

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.protocol import SETTLE, Setting, public
from domain.common.fields import Fields, whole

TRACES_PATH = "/v1/traces"
QUIET_MS_OF_CHILD = 500
"""Enough for an agent that was started with `exporter_environment`."""

TRACES = public(Setting("traces", bool, "Whether to read the agent's calls from its OpenTelemetry spans.", False))
_WAIT = Setting(
    "traceWaitMs",
    whole(1, 120_000),
    "How long after a reply its spans may take to arrive. The default is 10000.",
    10_000,
    only_with="traces",
)
QUIET = Setting(
    "traceQuietMs",
    whole(0, 60_000),
    "How long no new span must arrive before a trace counts as whole. Make it longer than the exporter's batch delay.",
    6_000,  # OpenTelemetry's SDKs send a batch every five seconds.
    only_with="traces",
)
TRACE_SETTINGS = (TRACES, public(_WAIT), public(QUIET))


@dataclass(frozen=True)
class TraceSettings:
    wait_s: float
    quiet_s: float


def read_trace_settings(message_config: object) -> TraceSettings | None:
    """None if traces are off. An agent that goes on acting after its reply is given that time to send spans too."""
    fields = Fields(message_config, "messageConfig")
    if not TRACES.read(fields):
        return None
    return TraceSettings(_WAIT.read(fields) / 1000, (QUIET.read(fields) + SETTLE.read(fields)) / 1000)


def without_waiting(config: ConnectionConfig) -> ConnectionConfig:
    """For a turn whose calls nobody checks."""
    if not read_trace_settings(config.message_config):
        return config
    return replace(config, message_config=config.message_config | {_WAIT.key: 1, QUIET.key: 0, SETTLE.key: 0})


def exporter_environment(testigo_url: str) -> dict[str, str]:
    """The standard variables that make an OpenTelemetry SDK send every span to Testigo, whole and at once."""
    endpoint = testigo_url.rstrip("/") + TRACES_PATH
    return {
        "TESTIGO_TRACES_URL": endpoint,
        "OTEL_SDK_DISABLED": "false",
        "OTEL_TRACES_EXPORTER": "otlp",
        "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": endpoint,
        "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf",
        "OTEL_TRACES_SAMPLER": "parentbased_always_on",
        "OTEL_BSP_SCHEDULE_DELAY": "50",
        "OTEL_BSP_MAX_QUEUE_SIZE": "65536",
        "OTEL_BSP_MAX_EXPORT_BATCH_SIZE": "128",
        "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT": "10000",
    }
