"""The plainest of file hosts, for the site."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# A name that a shared server answers to. The browser sends it to loopback but doesn't trust it as
# it trusts localhost, so the page runs as it does on a phone.
SHARED_NAME = f"{socket.gethostname().partition('.')[0].lower()}.local"
SUB_PATH = "/some/where/"
# It has never heard of WebAssembly, or of manifests.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class FileHost(ThreadingHTTPServer):
    """It hangs up on each path for which `drops` is true, and lists all paths in `asked`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.asked, self.drops = folder, [], lambda path: False
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def go_offline(self):
        self.drops = lambda path: True

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.drops(self.path):
            return
        name = self.path.partition("?")[0].removeprefix(SUB_PATH)
        file = self.server.folder / (name or "index.html")
        if not (self.path.startswith(SUB_PATH) and file.is_file()):
            self.send_error(404)
            return
        with suppress(ConnectionError):  # The page has been closed.
            self.send_response(200)
            self.send_header("Content-Type", TYPES.get(file.suffix, "application/octet-stream"))
            self.send_header("Content-Length", str(file.stat().st_size))
            self.end_headers()
            self.wfile.write(file.read_bytes())

    def log_message(self, *_):
        pass
