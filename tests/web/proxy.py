"""Caddy on loopback, with the shipped Caddyfile and a certificate of its own making."""

import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# Nothing but loopback is listened on, and the system's own list of certificates is left alone.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
    servers {
        protocols h1 h2
    }
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(folder, port, server_port):
    """Serve https://localhost:PORT, and yield the TLS settings that trust its certificate."""
    shipped = CADDYFILE.read_text().replace("games.example.org", f"localhost:{port}")
    (folder / "Caddyfile").write_text(ON_LOOPBACK + shipped.replace(":8303", f":{server_port}"))
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | homes, stderr=log)
    try:
        while not (trust := _trust_if_ready(folder, port)):
            assert process.poll() is None, (folder / "caddy.log").read_text()
            time.sleep(0.05)
        yield trust
    finally:
        process.kill()
        process.wait()


def _trust_if_ready(folder, port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as line:
        trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        trust.wrap_socket(line, server_hostname="localhost").close()
        return trust
    return None
