"""The browser's only way to the network: a SOCKS5 proxy on loopback, whose sockets pass the address guard."""

import asyncio
import socket
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress

Connect = Callable[[str, int], Awaitable[socket.socket]]

_CONNECT_TO_NAME = b"\x05\x01\x00\x03"
_NO_AUTHENTICATION = b"\x05\x00"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)


async def nowhere(host: str, port: int) -> socket.socket:
    raise ConnectionError


@asynccontextmanager
async def open_proxy(connect: Connect) -> AsyncIterator[str]:
    """Gives the proxy's URL."""
    tunnels: set[asyncio.Task[None]] = set()

    def accept(reader: StreamReader, writer: StreamWriter) -> None:
        tunnel = asyncio.create_task(_tunnel(connect, reader, writer))
        tunnels.add(tunnel)
        tunnel.add_done_callback(tunnels.discard)
        tunnel.add_done_callback(lambda _: writer.close())

    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    try:
        yield f"socks5://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        for tunnel in tunnels:
            tunnel.cancel()
        await asyncio.gather(*tunnels, return_exceptions=True)


async def _tunnel(connect: Connect, reader: StreamReader, writer: StreamWriter) -> None:
    """Chromium gives every host as a name, also one that is an address."""
    with suppress(OSError, EOFError, UnicodeError):
        version, methods = await reader.readexactly(2)
        if version != 5:
            return
        await reader.readexactly(methods)
        writer.write(_NO_AUTHENTICATION)
        if await reader.readexactly(4) != _CONNECT_TO_NAME:
            return
        host = await reader.readexactly((await reader.readexactly(1))[0])
        port = int.from_bytes(await reader.readexactly(2))
        try:
            connected = await connect(host.decode(), port)
        except ConnectionError:
            writer.write(_REFUSED)
            return
        far_reader, far_writer = await asyncio.open_connection(sock=connected)
        with closing(far_writer):
            writer.write(_GRANTED)
            await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))


async def _pipe(reader: StreamReader, writer: StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
