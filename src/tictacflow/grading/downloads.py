"""Whose each file is, in a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope.

Two files count as one student's only if all that their names say about the student is the same.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tictacflow.arena.bots import Student
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import listed, printable, quoted

# Ann Smith_123456_assignsubmission_file_, which is a folder or else goes on with a file's name.
# A group may have no number.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# Lab 3_asmith_attempt_2026-03-02-09-15-00_bot.py, beside a receipt that ends in .txt.
_BLACKBOARD = re.compile(
    r"(?P<who>.+?)_attempt_(?P<when>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<file>.+)|\.txt)"
)
# 41001-90210 - Ann Smith - Mar 2, 2026 915 AM, which is a folder or goes on with " - bot.py".
_BRIGHTSPACE = re.compile(
    r"(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?) - (?P<day>[^-]*[0-9]{4}|[0-9-]{10}),? "
    r"(?P<time>[0-9]{1,2}_?[0-9]{2})(?P<half> ?[AaPp][Mm])?(?: - (?P<file>.+))?"
)
_DAYS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
# smithann_LATE_12345_678901_tictactoe-1.py, or smithann_12345_text.html for typed text.
_CANVAS_FILE = r"_(?:(?P<number>[0-9]{3,})_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = [
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}})){_CANVAS_FILE}"),
    # A group's name may end in a small number, as in team_2_1234_678905_bot.py.
    *(
        re.compile(rf"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>[0-9]{{{digits},}}){_CANVAS_FILE}")
        for digits in (3, 1)
    ),
]
# What Canvas, and a browser before it, add to the name of a file that is handed in again.
_VERSION = re.compile(r"(-[0-9]+|-[0-9a-f]{8}-[-0-9a-f]{27}| ?\([0-9]+\))+(?=\.\w+$)")
_GRADESCOPE = "submission_metadata.yml"
_MOST_NAMED = 6

_Labelled = list[tuple[re.Match[str], Path]]


class MixedWorkError(TicTacFlowError):
    """Several students' work can't be told apart, so no mark could be trusted."""

    def __init__(self, paths: list[Path]) -> None:
        names = [quoted(path.name, 100) for path in paths[:_MOST_NAMED]]
        names += [f"{len(paths) - _MOST_NAMED} more"] * (len(paths) > _MOST_NAMED)
        super().__init__(
            f"it can't be told whose work {listed(names)} are, or which is the latest: "
            "give each student one folder or one file, named after them"
        )


@dataclass(frozen=True, slots=True)
class Work:
    """A student's latest attempt: each file or folder, with the name that they gave it.

    Canvas's names are so plain that others can look like them, so from those it isn't `certain`.
    """

    student: Student
    files: list[tuple[Path, str]]
    certain: bool = True


def split_download(entries: list[Path]) -> tuple[list[Work], list[Path]]:
    """Return the work that the entries of a folder are labelled as, and the entries that aren't."""
    if index := next((entry for entry in entries if entry.name == _GRADESCOPE), None):
        works = list(_from_gradescope(index, entries))
        taken = {index, *(path for work in works for path, _ in work.files)}
        return works, [entry for entry in entries if entry not in taken]
    labelled: defaultdict[tuple[str, ...], _Labelled] = defaultdict(list)
    others = []
    for entry in entries:
        labels = (it.fullmatch(entry.name) for it in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, *_CANVAS))
        if label := next(filter(None, labels), None):
            who = (label.groupdict().get(part) or "" for part in ("who", "name", "id"))
            labelled[tuple(who)].append((label, entry))
        else:
            others.append(entry)
    # Blackboard puts the assignment's title before each user name, and either may have a "_".
    title = os.path.commonprefix([who for who, _, _ in labelled if who]).rpartition("_")[0]  # noqa: RUF071
    return [_work_of(labels, title) for labels in labelled.values()], others


def _work_of(labels: _Labelled, title: str) -> Work:
    first = labels[0][0]
    if first.re is _BLACKBOARD:
        user = printable(first["who"].removeprefix(title).lstrip("_"))
        latest = max(label["when"] for label, _ in labels)
        labels = [(it, path) for it, path in labels if it["when"] == latest and it["file"]]
        return Work(Student(user, user), _named(labels))
    name, number = printable(first["name"]), first["id"] or ""
    if first.re is _BRIGHTSPACE:
        return Work(Student(name, number), _named(_latest_on_brightspace(labels)))
    if first.re is _MOODLE:  # With anonymous marking, everybody is "Participant".
        name = f"{name} {number}" if name == "Participant" else name
        return Work(Student(name, number), _named(labels))
    names = [label["file"] for label, _ in labels if label["file"]]
    if len(set(names)) < len(names):  # Canvas itself would have told the two apart.
        raise MixedWorkError([path for _, path in labels])
    labels.sort(key=lambda it: int(it[0]["number"] or 0))  # Of two with one name, the later counts.
    return Work(Student(name, number, any(it["late"] for it, _ in labels)), _named(labels), False)


def _named(labels: _Labelled) -> list[tuple[Path, str]]:
    """Give files their own names back, so that their imports work."""
    names = (_VERSION.sub("", label["file"] or "").lstrip(".") for label, _ in labels)
    return [
        (path, name or ("" if path.is_dir() else path.name))
        for name, (_, path) in zip(names, labels, strict=True)
    ]


def _latest_on_brightspace(labels: _Labelled) -> _Labelled:
    if len({label.group("day", "time", "half") for label, _ in labels}) == 1:
        return labels
    times = [_time_of(label) for label, _ in labels]
    if None in times:
        raise MixedWorkError([path for _, path in labels])
    latest = max(filter(None, times))
    return [labelled for labelled, time in zip(labels, times, strict=True) if time == latest]


def _time_of(label: re.Match[str]) -> datetime | None:
    clock = label["time"].replace("_", "").zfill(4) + (label["half"] or "").strip()
    text = f"{label['day'].replace(',', '').replace('.', '')} {clock}"
    for day in _DAYS:
        with suppress(ValueError):
            return datetime.strptime(text, f"{day} {'%I%M%p' if label['half'] else '%H%M'}")
    return None


def _from_gradescope(index: Path, entries: list[Path]) -> Iterator[Work]:
    """Yield the work of each student that the export's index names. A group's members share one."""
    import yaml  # Slow to import, and seldom needed.

    folders = {entry.name: entry for entry in entries}
    try:
        for name, details in yaml.load(index.read_bytes(), yaml.BaseLoader).items():
            files = (
                [(folders[name], "" if folders[name].is_dir() else name)] if name in folders else []
            )
            for who in details[":submitters"]:
                yield Work(Student(printable(who[":name"]), printable(who.get(":sid", ""))), files)
    except (yaml.YAMLError, LookupError, TypeError, AttributeError, RecursionError):
        raise TicTacFlowError(
            f"{_GRADESCOPE} is damaged, so whose work is whose is unknown"
        ) from None
