"""Listening, accepting, and which address is shared, as each system behaves."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from tictacflow.web import network

ROUTES = {
    "Linux": "Iface Destination Gateway\nother 0038A8C0 00000000\nwlan 00000000 0101A8C0\n",
    "macOS": "default 192.168.1.1 UGScg wlan\n192.168.56 a U other\n",
    "Windows": "  0.0.0.0 0.0.0.0 192.168.1.1 192.168.1.23 35\n"
    "  192.168.56.0 255.255.255.0 On-link 192.168.56.1 281\n",
}
DROPPING = """
import asyncio
kind = type(asyncio.new_event_loop())
accept, drops = kind.sock_accept, [1, 2]
async def drop_at_first(loop, listener):
    if drops and drops.pop():
        raise OSError(64, "The specified network name is no longer available")
    return await accept(loop, listener)
kind.sock_accept = drop_at_first
"""


@pytest.mark.parametrize("system", ROUTES)
def test_the_default_routes_address_is_shared_first(system, monkeypatch):
    addresses = {"other": "192.168.56.1", "wlan": "192.168.1.23", "lo": "127.0.0.1"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    working = dict.fromkeys(addresses, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: working)
    monkeypatch.setattr(network, "routing_table", lambda: ROUTES[system])
    assert network.local_addresses() == ["192.168.1.23", "192.168.56.1"]


def test_connections_send_at_once_and_do_not_hold_the_port_after_a_restart():
    with network.listen(0, shared=False) as listener:
        address = listener.getsockname()
        client = socket.create_connection(address)
        accepted, _ = listener.accept()
    with client, accepted, network.listen(address[1], shared=False):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.slow
@pytest.mark.windows
def test_a_connection_that_drops_half_made_does_not_end_the_accepting(own_server):
    assert own_server(prelude=DROPPING).http.get("/").is_success
