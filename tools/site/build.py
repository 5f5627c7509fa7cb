"""Write the page that needs no server: `make site`, or `build.py [FOLDER [SERVER]]`.

    index.html          every screen, with its styles and scripts, so that one request shows a game
    service-worker.js, manifest.webmanifest
    VERSION/            VERSION is a digest, so versions can never mix
    VERSION/book.bin    the book of gomoku, as it is in the package
    VERSION/editor.js   the workshop's editor, with CodeMirror
    VERSION/graphs/     the small games, written out to be played before Python has loaded
    VERSION/runtime/    the worker, Pyodide, the Python that it runs, and the kernels

Any other `.bin` file is gzipped here, since not every host would do that.
It needs Node and `npm install`.
"""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import deflate
from graphs import GAMES, graph_of
from wasm_modules import write_modules

from tictacflow.service import catalog
from tictacflow.solver import book
from tictacflow.web.public_url import PublicUrl

TOOLS = Path(__file__).resolve().parent
PROJECT = TOOLS.parents[1]
PACKAGE = PROJECT / "src" / "tictacflow"
STATIC = PACKAGE / "page"
MODULES = PROJECT / "node_modules"
PYODIDE = MODULES / "pyodide"
SERVICE_WORKER = "service-worker.js"
BOOK = "book.bin"  # It is fetched only when it is needed, so it isn't kept for playing offline.

# No header can be counted on, so the page itself forbids requests to other hosts.
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval' '{script}'; style-src '{styles}'; img-src 'self' data:; \
connect-src 'self' blob:">
  <meta name="folder" content="static/">
  <meta name="server" content="{server}">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="static/icons/192.png">
"""


def build(site: Path, server: str) -> None:
    """Replace `site`, which must be empty or an earlier build. Live games go to any `server`."""
    if not (PYODIDE.exists() and (MODULES / "@codemirror").exists() and shutil.which("node")):
        sys.exit("The site needs Node and some packages: install Node, then run `npm install`.")
    if any(site.glob("*")) and not (site / "manifest.webmanifest").exists():
        sys.exit(f"{site} holds something other than the site: name an empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        files, bundles = Path(scratch) / "files", Path(scratch) / "bundles"
        shutil.copytree(STATIC / "icons", files / "icons")
        subprocess.run(["node", TOOLS / "bundle.js", STATIC, bundles], check=True)
        shutil.copy(bundles / "editor.js", files)
        (files / "graphs").mkdir()
        for game in GAMES:
            write_gzipped(files / "graphs" / game, as_json(graph_of(game)).encode())
        write_runtime(files / "runtime", read(bundles / "worker.js"))
        shutil.copy(book.PATH, files / BOOK)
        shutil.rmtree(site, ignore_errors=True)
        version = digest(files, server)
        shutil.copytree(files, site / version)
        page = page_with(read(bundles / "main.js"), read(bundles / "main.css"), server)
        write_entry(site, version, page)


def write_runtime(folder: Path, worker: str) -> None:
    """Write the worker, and what it downloads. It is told their sizes, to show its progress."""
    folder.mkdir()
    with tempfile.TemporaryDirectory() as kernels, tempfile.TemporaryDirectory() as zips:
        write_modules(Path(kernels))
        folders = zips, PACKAGE, sysconfig.get_path("purelib"), kernels
        subprocess.run(["node", TOOLS / "pack.js", *folders], check=True)
        ours = Path(zips).iterdir()
        for file in (*ours, PYODIDE / "pyodide.asm.wasm", PYODIDE / "pyodide.asm.mjs"):
            write_gzipped(folder / file.name, file.read_bytes())
    sizes = {file.stem: file.stat().st_size for file in sorted(folder.iterdir())}
    lock = {"info": json.loads(read(PYODIDE / "pyodide-lock.json"))["info"], "packages": {}}
    write(folder / "worker.js", with_details(worker, sizes=sizes, lock=lock))
    shutil.copy(PYODIDE / "pyodide.mjs", folder / "pyodide.js")  # Not every host knows .mjs.
    shutil.copy(TOOLS / "NOTICE.txt", folder)


def page_with(script: str, styles: str, server: str) -> str:
    """Return index.html with the first screen in it, and all that it would have fetched."""
    script = with_details(script, choices=catalog.choices(), games=GAMES)
    head = HEAD.format(script=policy_hash(script), styles=policy_hash(styles), server=server)
    page = re.sub(r'  <(link rel="stylesheet"|script) .*\n', "", read(STATIC / "index.html"))
    for old, new in (
        ("  <title>", f"{head}  <title>"),
        ("</head>", f"<style>{styles}</style>\n</head>"),
        ('<main id="screen">', f'<main id="screen" inert>{read(STATIC / "home" / "home.html")}'),
        ("</body>", f'<script type="module">{script}</script>\n</body>'),
    ):
        assert old in page, old
        page = page.replace(old, new, 1)
    return page


def policy_hash(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def with_details(script: str, **details: object) -> str:
    return f"globalThis.BUILD = {as_json(details)};\n{script}"


def write_entry(site: Path, version: str, page: str) -> None:
    """Write the files whose addresses stay the same from one version to the next."""
    manifest = read(TOOLS / "manifest.webmanifest")
    write(site / "manifest.webmanifest", manifest.replace('"static/', f'"{version}/'))
    files = [file.relative_to(site).as_posix() for file in files_in(site) if file.name != BOOK]
    head, end, body = page.partition("<style>")
    write(site / "index.html", head.replace('"static/', f'"{version}/') + end + body)
    script = read(STATIC / "site" / SERVICE_WORKER)
    write(site / SERVICE_WORKER, with_details(script, version=version, files=files))


def digest(folder: Path, server: str) -> str:
    """Name a version after all that goes into it."""
    whole = hashlib.sha256(server.encode())
    for root in (folder, STATIC, TOOLS):
        for file in files_in(root):
            whole.update(file.relative_to(root).as_posix().encode() + file.read_bytes())
    return whole.hexdigest()[:10]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def write_gzipped(path: Path, data: bytes) -> None:
    """libdeflate's files are 4% smaller than zlib's, which is a second on a slow network."""
    path.with_name(f"{path.name}.bin").write_bytes(deflate.gzip_compress(data, 10))


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else PROJECT / "site"
    try:
        live = str(PublicUrl.parse(sys.argv[2])) if sys.argv[2:] else ""
    except ValueError as error:
        sys.exit(f"SERVER: {error}")
    build(target, live)
    print(f"The site is in {target}. To try it: python -m http.server --directory {target}")
