"""The address guard. It judges the address that a socket is about to connect to, however a URL spelt it."""

import errno
import socket
from collections.abc import Callable, Iterable

from aiohttp import AddrInfoType

from domain.agents.connections.addresses import why_shut
from domain.agents.connections.urls import Endpoint
from domain.common.errors import Invalid

SHUT = errno.EACCES
"""When a name has several addresses, only the error number survives of the errors that they gave."""


def guarded_sockets(allow_private: bool) -> Callable[[AddrInfoType], socket.socket]:
    def open_socket(info: AddrInfoType) -> socket.socket:
        family, kind, protocol, _, address = info
        if reason := why_shut(str(address[0]), allow_private):
            raise OSError(SHUT, f"it is {reason}")
        return socket.socket(family, kind, protocol)

    return open_socket


def check_endpoints(endpoints: Iterable[Endpoint], allow_private: bool) -> None:
    """An early, clear refusal. A name that does not resolve is let through, since the sockets are guarded anyway."""
    checked = set()
    for endpoint in endpoints:
        if endpoint.host in checked:
            continue
        checked.add(endpoint.host)
        if reason := why_shut(endpoint.host, allow_private):
            raise Invalid(endpoint.field_name, f"{endpoint.host} is {reason}.")
        for address in _resolve(endpoint.host):
            if reason := why_shut(address, allow_private):
                raise Invalid(endpoint.field_name, f"{endpoint.host} resolves to {reason}.")


def _resolve(host: str) -> list[str]:
    try:
        return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except OSError:
        return []
