"""The examples in the README and the docs."""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from commands import PBRAIN, run
from typer.main import get_command

from tictacflow import Position
from tictacflow.cli.app import app_for
from tictacflow.proofs import checker
from tictacflow.records import parse

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {name: fence.findall(path.read_text("utf-8")) for name, path in PAGES.items()}
    return [pytest.param(texts, id=name) for name, texts in found.items() if texts]


@pytest.mark.slow
@pytest.mark.parametrize("texts", blocks("pycon"))
def test_python_examples(texts):
    if "tictacflow.env" in "".join(texts):
        pytest.importorskip("pettingzoo")
    examples = doctest.DocTestParser().get_doctest("\n".join(texts), {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def output_of(command):
    match shlex.split(command):
        case ["tictacflow", *arguments]:
            return run(*arguments).stdout
        case ["printf", typed, "|", "pbrain-tictacflow"]:
            return subprocess.check_output(PBRAIN, input=typed.replace("\\n", "\n"), text=True)
    pytest.fail(f"no test can run {command}")


@pytest.mark.slow
@pytest.mark.parametrize("texts", blocks("console"))
def test_commands_print_what_is_shown(texts):
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(texts), re.MULTILINE)
    assert examples
    for command, shown in examples:
        printed = "\n".join(map(str.rstrip, output_of(command).split("\n")))
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("texts", blocks("record"))
def test_records_are_read(texts):
    assert all(parse(text)[0].game.moves for text in texts)


@pytest.mark.parametrize("texts", blocks("proof"))
def test_proofs_hold(texts):
    for first, *rest in map(str.splitlines, texts):
        assert checker.check(Position.parse(first), enumerate(rest)) == "X"


def test_commands_options_and_scripts_exist():
    commands = get_command(app_for(["--help"])).commands
    text = "".join(path.read_text("utf-8") for path in PAGES.values())
    calls = re.findall(r"(?:^|`)tictacflow ([a-z][^`#\n]*)", text, re.MULTILINE)
    for name, *arguments in map(str.split, calls):
        options = {option for parameter in commands[name].params for option in parameter.opts}
        assert {word for word in arguments if word.startswith("--")} <= {*options, "--help"}, name
    scripts = re.findall(r"python (\S+/\S+\.py)", text)
    assert [script for script in scripts if not (ROOT / script).exists()] == []
    assert len(calls) > 20
    assert len(scripts) > 10


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_to_a_heading_in_it():
    links = [
        (page.parent / (path or page.name), anchor)
        for page in PAGES.values()
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    ]
    assert [path for path, _ in links if not path.exists()] == []
    assert [link for link in links if link[1] and link[1] not in anchors(link[0])] == []
    assert sum(bool(anchor) for _, anchor in links) > 10
