"""The address guard. It judges the address that a socket is about to connect to, however a URL spelt it."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

from aiohttp import AddrInfoType

from domain.agents.connections.addresses import why_blocked
from domain.agents.connections.urls import Endpoint
from domain.common.errors import Invalid

BLOCKED = errno.EACCES
"""When a name has several addresses, only the error number survives of the errors that they gave."""


def guarded_sockets(allow_private: bool) -> Callable[[AddrInfoType], socket.socket]:
    def open_socket(info: AddrInfoType) -> socket.socket:
        family, kind, protocol, _, address = info
        if reason := why_blocked(str(address[0]), allow_private):
            raise OSError(BLOCKED, f"it is {reason}")
        return socket.socket(family, kind, protocol)

    return open_socket


class GuardedRoute:
    """Opens guarded TCP connections for a client that does not use aiohttp, and remembers why the last one failed."""

    def __init__(self, allow_private: bool) -> None:
        self._open_socket = guarded_sockets(allow_private)
        self.last_problem = ""

    async def connect(self, host: str, port: int) -> socket.socket:
        loop, cause = asyncio.get_running_loop(), "the name does not resolve"
        with suppress(socket.gaierror, UnicodeError):
            for info in await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM):
                try:
                    return await _connected(self._open_socket(info), info[4])
                except OSError as error:
                    cause = str(error.strerror) if error.errno == BLOCKED else os.strerror(error.errno or 0)
        self.last_problem = f"{host}:{port} could not be reached ({cause})"
        raise ConnectionError


async def _connected(opened: socket.socket, address: tuple[object, ...]) -> socket.socket:
    try:
        opened.setblocking(False)
        await asyncio.get_running_loop().sock_connect(opened, address)
    except BaseException:
        opened.close()
        raise
    return opened


def check_endpoints(endpoints: Iterable[Endpoint], allow_private: bool) -> None:
    """Refuses a blocked address early and by name. A name that does not resolve passes, as sockets are guarded too."""
    checked = set()
    for endpoint in endpoints:
        if endpoint.host in checked:
            continue
        checked.add(endpoint.host)
        if reason := why_blocked(endpoint.host, allow_private):
            raise Invalid(endpoint.field_name, f"{endpoint.host} is {reason}.")
        for address in _resolve(endpoint.host):
            if reason := why_blocked(address, allow_private):
                raise Invalid(endpoint.field_name, f"{endpoint.host} resolves to {reason}.")


def _resolve(host: str) -> list[str]:
    try:
        return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except OSError:
        return []
