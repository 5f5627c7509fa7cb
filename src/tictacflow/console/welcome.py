"""Before the first move: which game, which opponent, the welcome, the names and the marks."""

from tictacflow.console.cells import how_to_type
from tictacflow.console.terminal import Quit, Terminal, choose
from tictacflow.core import Labels, Mark, Match, Position, Rules
from tictacflow.core.game import is_set_up
from tictacflow.core.levels import LEVELS
from tictacflow.core.match import keeps_marks
from tictacflow.core.position import parse_start
from tictacflow.core.rules import describe
from tictacflow.service import catalog
from tictacflow.service.wording import words

_WORDS = {
    "undo": "take back the last move",
    "hint": "ask for a good move, and why",
    "review": "see which moves changed the result",
    "pass": "let the other player move",
    "draw": "offer a draw",
    "resign": "give up this game",
    "rules": "read the rules again",
    "help": "show this again",
    "quit": "stop; the match is saved",
}
_OPPONENTS = {"friend": "Two people play at this keyboard.", **catalog.LEVEL_SENTENCES}
_TITLES = {"classic": "Noughts and crosses", "flow": "Tic-Tac-Flow", "gomoku": "Gomoku"}
_MARKS = {
    **dict.fromkeys(("x", "cross", "crosses"), Mark.X),
    **dict.fromkeys(("o", "0", "nought", "noughts", "naught"), Mark.O),
}


def ask_game(terminal: Terminal) -> Position:
    """Offer the presets. Any game's name, or a position, is accepted too."""
    numbered = _menu(terminal, catalog.SENTENCES)

    def read(typed: str) -> Position:
        if typed.lower() == "quit":
            raise Quit
        return parse_start(numbered.get(typed, typed))

    return terminal.ask("Which game? (Enter for flow)", read)


def ask_opponent(terminal: Terminal) -> str | None:
    """Return the computer's level, or None for a friend."""
    answers = _menu(terminal, _OPPONENTS) | {"human": "friend", "computer": "medium"}
    opponent = terminal.ask(
        "Which opponent? (Enter for a friend)",
        lambda typed: choose(typed, answers, f"one of {', '.join(_OPPONENTS)}"),
    )
    return opponent if opponent in LEVELS else None


def introduce(terminal: Terminal, match: Match, labels: Labels) -> None:
    """State the rules and how to play."""
    name = match.rules.name
    terminal.say()
    terminal.say(_TITLES.get(name, f"Tic-Tac-Flow: {name}"), style="bold")
    state_rules(terminal, match)
    terminal.explain(how_to_type(labels), "dim")
    terminal.explain(f"You can also type: {', '.join(_words(match.rules))}.", "dim")
    terminal.say()


def state_rules(terminal: Terminal, match: Match) -> None:
    """Say how a game is won and drawn, and how the match is scored."""
    rules, max_moves = match.rules, match.game.max_moves
    for sentence in filter(None, [*describe(rules), catalog.of_rules(rules)["note"]]):
        terminal.explain(sentence)
    draws = ["when a position stands for the third time"] if rules.style else []
    draws += [f"after {max_moves} moves"] if max_moves else []
    if draws:
        terminal.explain(f"A game is drawn {', or '.join(draws)}.")
    if match.rounds[-1].opening:
        starts = catalog.SWAP2_SENTENCE
    elif is_set_up(match.game):
        starts = "Every game starts from the same position, and you swap sides."
    else:
        starts = (
            "You take turns to start." if keeps_marks(rules) else "X starts; you swap each game."
        )
    terminal.explain(f"A win earns 2 points, and a draw 1 each. {starts}")


def show_help(terminal: Terminal, labels: Labels) -> None:
    """List what may be typed, and what the signs on the board mean."""
    terminal.explain(how_to_type(labels))
    for word in _words(labels.rules):
        terminal.say((f"  {word:<8}", "bold"), _WORDS[word])
    fading = "(x) vanishes next, " if labels.rules.style else ""
    terminal.explain(f"[X] is the last move, {fading}and *X* is in the winning line.")


def ask_mark(terminal: Terminal, match: Match) -> Mark:
    """Ask which mark the first player wants."""
    return terminal.ask(
        f"{words.who(match.players[0])}, nought or cross? (o/x)",
        lambda typed: choose(typed, _MARKS, "o for nought or x for cross"),
    )


def _words(rules: Rules) -> list[str]:
    return [word for word in _WORDS if word != "pass" or catalog.offers_pass(rules)]


def _menu(terminal: Terminal, entries: dict[str, str]) -> dict[str, str]:
    """Show a numbered list, and return the entry for each answer. Enter means the first."""
    terminal.say()
    answers = {"": next(iter(entries))}
    for number, (name, meaning) in enumerate(entries.items(), start=1):
        terminal.say(f" {number} ", (f"{name:<9}", "bold"), (meaning, "dim"))
        answers |= {str(number): name, name: name}
    terminal.say()
    return answers
