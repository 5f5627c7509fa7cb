"""Files that survive a crash, and work that is kept on disk."""

import subprocess
import sys

import pytest

from tictacflow.support import cache
from tictacflow.support.files import decode, write_atomically

DIES_WHILE_WRITING = """
import os, pathlib, sys
from tictacflow.support.files import write_atomically
write_atomically(pathlib.Path(sys.argv[1]), map(os._exit, [9]))
"""


def test_the_next_write_clears_a_killed_writers_draft_but_not_a_live_ones(tmp_path):
    def meanwhile():
        write_atomically(tmp_path / "other.txt", b"other")
        yield b"new"

    subprocess.run([sys.executable, "-c", DIES_WHILE_WRITING, tmp_path / "lost.txt"], check=False)
    assert len(list(tmp_path.glob(".lost.txt.*.tmp"))) == 1
    (tmp_path / ".mine.tmp").touch()
    write_atomically(tmp_path / "new.txt", meanwhile())
    assert {path.name for path in tmp_path.iterdir()} == {".mine.tmp", "new.txt", "other.txt"}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("name", ["Åsa", "Zoë", "Ñ", "O\N{RIGHT SINGLE QUOTATION MARK}Neil €"])
def test_short_text_is_never_taken_for_another_script(encoding, name):
    assert decode(f"X: {name}\r\n".encode(encoding)) == f"X: {name}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_late_letter_counts_and_is_not_cut_in_two(encoding):
    text = "x" * (2**20 - 1) + "é and more"
    assert decode(text.encode(encoding)) == text


def test_cached_data_is_believed_only_whole_and_under_its_own_name(home):
    cache.save("one", b"some data")
    path = home / "cache" / "one"
    sound = path.read_bytes()
    assert bytes(cache.load("one")) == b"some data"
    (home / "cache" / "two").write_bytes(sound)
    assert cache.load("two") is cache.load("three") is None
    for damaged in (b"", sound[:-1], sound[1:], sound + b"\0", b"S" + sound[1:], bytes(len(sound))):
        path.write_bytes(damaged)
        assert cache.load("one") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    (path := tmp_path / "marks.csv").touch(0o600)
    write_atomically(path, b"new")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_read_in_silence(data, caplog):
    assert (decode(data), caplog.text) == ("", "")
