"""The socket that the server listens on, and the addresses at which others can reach it."""

import asyncio
import errno
import ipaddress
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from tictacflow.support.errors import TicTacFlowError
from tictacflow.web import limits

LOOPBACK = "127.0.0.1"

_VIRTUAL = ("br-", "bridge", "docker", "tap", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")
_SPARE_FILES = 256
_ACCEPT_PAUSE_SECONDS = 0.02


def listen(port: int, shared: bool) -> socket.socket:
    """Take a port: on loopback only, unless the server is shared."""
    allow_many_sockets()
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # Connections inherit this. Without it, each answer's last packet waits some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A restart must not wait for old connections to time out. Windows allows that by default:
    # there SO_REUSEADDR would let two servers take one port, and SO_EXCLUSIVEADDRUSE would wait.
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("0.0.0.0" if shared else LOOPBACK, port))
        listener.listen(limits.CONNECTIONS)
    except OSError as error:
        listener.close()
        busy = "it is in use, perhaps by a server that is already running"
        cause = busy if error.errno == errno.EADDRINUSE else error.strerror
        raise TicTacFlowError(
            f"can't listen on port {port}: {cause}. Choose another with --port N"
        ) from None
    return listener


async def accept_forever(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Serve each connection. On Windows, asyncio's own loop gives up when one drops half made."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            await asyncio.sleep(_ACCEPT_PAUSE_SECONDS)


def local_addresses() -> list[str]:
    """Return this machine's addresses, the one that other devices most likely reach first."""
    working = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    default_route = _default_route(routing_table())
    found = [
        (name, ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (
            name.lower().startswith(_VIRTUAL),  # A VPN takes the default route, but is no way in.
            default_route.isdisjoint({name, str(address)}),
            address.is_link_local,
            not address.is_private,
            -int(address),  # Among equals the highest leads: homes use 192.168.
            str(address),
        )
        for name, address in found
        if not address.is_loopback
    )
    return [address for *_, address in ranked]


def routing_table() -> str:
    """Return the system's routes as it prints them, or nothing if it won't."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        return listing.stdout.decode(errors="replace")
    return ""


def _default_route(table: str) -> set[str]:
    """Return the words of the default routes, which include their interface's name or address."""
    rows = (line.split() for line in table.splitlines())
    # The destination as macOS, Windows and Linux write it; Linux puts the interface before it.
    return {
        word
        for row in rows
        if row[:1] in (["default"], ["0.0.0.0"]) or row[1:2] == ["00000000"]
        for word in row
    }


def allow_many_sockets() -> None:
    """Raise the limit on open files, which starts as low as 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS + _SPARE_FILES
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
