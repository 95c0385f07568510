"""The environment that holds agent frameworks and their makers' SDKs, and not Testigo."""

from pathlib import Path

import pytest

NO_TELEMETRY = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
}


def agents_python() -> Path:
    python = Path(__file__).parents[2] / ".venv-agents" / "bin" / "python"
    if not python.exists():
        pytest.fail("The agents' environment is missing. Run 'make agent-packages'.", pytrace=False)
    return python
