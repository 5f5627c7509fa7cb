"""The examples in the README and the docs."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from commands import run

from tictacflow.records import parse

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {name: fence.findall(path.read_text("utf-8")) for name, path in PAGES.items()}
    return [pytest.param(texts, id=name) for name, texts in found.items() if texts]


@pytest.mark.parametrize("texts", blocks("pycon"))
def test_python_examples(texts):
    if "tictacflow.env" in "".join(texts):
        pytest.importorskip("pettingzoo")
    examples = doctest.DocTestParser().get_doctest("\n".join(texts), {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize("texts", blocks("console"))
def test_commands_print_what_is_shown(texts):
    for command, shown in re.findall(
        r"^\$ (tictacflow .*)\n((?:(?!\$ ).*\n)*)", "".join(texts), re.MULTILINE
    ):
        printed = "\n".join(map(str.rstrip, run(*shlex.split(command)[1:]).stdout.split("\n")))
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("texts", blocks("record"))
def test_records_are_read(texts):
    assert all(parse(text)[0].game.moves for text in texts)


@pytest.mark.parametrize("texts", blocks("sh"))
def test_commands_exist(texts):
    for command in re.findall(r"^tictacflow (.*)", "".join(texts), re.MULTILINE):
        name, *arguments = shlex.split(command, comments=True)
        manual = run(name, "--help", COLUMNS="200", TERM="dumb")
        assert manual.returncode == 0
        assert all(word in manual.stdout for word in arguments if word.startswith("--"))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [link for link in links if not (PAGES[page].parent / link).exists()] == []
