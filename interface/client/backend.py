"""Choosing whether the CLI's commands use Testigo in this process or on a server."""

import os
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeAlias

from domain.common.errors import Invalid

if TYPE_CHECKING:
    from interface.client.local import Local
    from interface.client.remote import Remote

Backend: TypeAlias = "Local | Remote"
"""They have the same methods, which `Local` documents. Only the one in use is imported."""


def server_url() -> str | None:
    return os.environ.get("TESTIGO_URL", "").strip().rstrip("/") or None


def open_backend(project_id: str | None, sandbox_at: tuple[str, int] | None = None) -> AbstractContextManager[Backend]:
    """`sandbox_at` is where a run in this process serves its sandboxes and takes spans, if it does either."""
    if url := server_url():
        from interface.client.remote import open_remote

        if project_id:
            raise Invalid("--project", "With TESTIGO_URL, the project is the API key's.")
        return open_remote(url, os.environ.get("TESTIGO_API_KEY", "").strip())
    from interface.client.local import open_local

    return open_local(project_id, sandbox_at)
