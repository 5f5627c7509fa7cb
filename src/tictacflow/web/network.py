"""The socket that the server listens on, and the addresses at which others can reach it."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress

import psutil

from tictacflow._errors import TicTacFlowError
from tictacflow.web import limits

LOOPBACK = "127.0.0.1"

_VIRTUAL = ("br-", "bridge", "docker", "tap", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")
_SPARE_FILES = 256


def listen(port: int, shared: bool) -> socket.socket:
    """Take a port: on loopback only, unless the server is shared."""
    allow_many_sockets()
    # Only if the protocol is named does asyncio turn off the delay that gathers small packets.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform == "win32":  # There, SO_REUSEADDR would let two servers take one port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:  # A restart need not wait for the old connections to time out.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("0.0.0.0" if shared else LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        busy = "it is in use, perhaps by a server that is already running"
        cause = busy if error.errno == errno.EADDRINUSE else error.strerror
        raise TicTacFlowError(
            f"can't listen on port {port}: {cause}. Choose another with --port N"
        ) from None
    return listener


def local_addresses() -> list[str]:
    """Return this machine's addresses as its interfaces list them, the likeliest first."""
    working = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        (virtual, address.is_link_local, not address.is_private, -int(address), str(address))
        for virtual, address in found  # Among equals the highest leads: homes use 192.168.
        if not address.is_loopback
    )
    return [address for *_, address in ranked]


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
