"""Write the page that needs no server: `python tools/site/build.py [FOLDER]`, or `make site`.

    index.html, service-worker.js, manifest.webmanifest
    VERSION/            a copy of page; VERSION is a digest, so versions can never mix
    VERSION/runtime/    Pyodide, the Python that it runs, and the kernels as WebAssembly

It needs Node, and Pyodide from `npm install`.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from wasm_modules import write_modules

from tictacflow.browser.page_api import choices

TOOLS = Path(__file__).resolve().parent
PROJECT = TOOLS.parents[1]
PACKAGE = PROJECT / "src" / "tictacflow"
STATIC = PACKAGE / "page"
PYODIDE = PROJECT / "node_modules" / "pyodide"
SERVICE_WORKER = "service-worker.js"

# No header can be counted on, so the page itself forbids requests to other hosts.
HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; connect-src 'self' blob:">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="static/icons/192.png">
"""


def build(site: Path) -> None:
    """Replace `site`, which must be empty or an earlier build."""
    if not (PYODIDE.exists() and shutil.which("node")):
        sys.exit("The site needs Node and Pyodide: install Node, then run `npm install`.")
    if any(site.glob("*")) and not (site / "manifest.webmanifest").exists():
        sys.exit(f"{site} holds something other than the site: name an empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch) / "files"
        shutil.copytree(STATIC, files, ignore=shutil.ignore_patterns("index.html", SERVICE_WORKER))
        write(files / "backend" / "chosen.js", 'export { backend } from "../site/backend.js";\n')
        write(files / "site" / "choices.json", choices())
        write_runtime(files / "runtime")
        shutil.rmtree(site, ignore_errors=True)
        version = digest(files)
        shutil.copytree(files, site / version)
    write_entry(site, version)


def write_runtime(folder: Path) -> None:
    """Write what the workers download, and `sizes.json`, by which they show progress."""
    folder.mkdir()
    shutil.copy(PYODIDE / "pyodide.asm.wasm", folder)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    write(folder / "pyodide-lock.json", json.dumps({"info": lock["info"], "packages": {}}))
    with tempfile.TemporaryDirectory() as kernels:
        write_modules(Path(kernels))
        folders = folder, PACKAGE, sysconfig.get_path("purelib"), kernels
        subprocess.run(["node", TOOLS / "pack.js", *folders], check=True)
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
    write(folder / "sizes.json", json.dumps(sizes))
    for name in ("pyodide", "pyodide.asm"):  # Not every host knows that .mjs is a script.
        shutil.copy(PYODIDE / f"{name}.mjs", folder / f"{name}.js")
    shutil.copy(TOOLS / "NOTICE.txt", folder)


def write_entry(site: Path, version: str) -> None:
    """Write the files whose addresses stay the same from one version to the next."""
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    page = page.replace("  <title>", f"{HEAD}  <title>", 1)
    manifest = (TOOLS / "manifest.webmanifest").read_text(encoding="utf-8")
    write(site / "manifest.webmanifest", manifest.replace('"static/', f'"{version}/'))
    files = [file.relative_to(site).as_posix() for file in files_in(site)]
    write(site / "index.html", page.replace('"static/', f'"{version}/'))
    details = json.dumps({"version": version, "files": files})
    script = (STATIC / "site" / SERVICE_WORKER).read_text(encoding="utf-8")
    write(site / SERVICE_WORKER, f"globalThis.BUILD = {details};\n{script}")


def digest(folder: Path) -> str:
    """Name a version after all that goes into it."""
    whole = hashlib.sha256()
    for root in (folder, STATIC, TOOLS):
        for file in files_in(root):
            whole.update(file.relative_to(root).as_posix().encode() + file.read_bytes())
    return whole.hexdigest()[:10]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if len(sys.argv) > 1 else PROJECT / "site"
    build(target)
    print(f"The site is in {target}. To try it: python -m http.server --directory {target}")
