"""Before the first move: which game, which opponent, the welcome, the names and the marks."""

from tictacflow.console.notation import Notation
from tictacflow.console.terminal import Quit, Terminal, choose
from tictacflow.match import LEVELS, Match, keeps_marks
from tictacflow.rules import Mark, Rules, describe

WORDS = {
    "undo": "take back the last move",
    "hint": "ask for a good move, and why",
    "draw": "offer a draw",
    "resign": "give up this game",
    "help": "show this again",
    "quit": "stop; the match is saved",
}

_GAMES = {
    "flow": "Tic-Tac-Flow: three in a row, but your oldest mark vanishes",
    "classic": "noughts and crosses",
    "vanish": "like flow, but the oldest mark goes before lines count",
    "gomoku": "five in a row on a 15x15 board",
}
_OPPONENTS = {
    "friend": "two people at this keyboard",
    "easy": "the computer, gently",
    "medium": "the computer, looking a little ahead",
    "hard": "the computer, looking well ahead",
    "best": "the computer, as well as it can",
}
_TITLES = {"classic": "Noughts and crosses", "flow": "Tic-Tac-Flow", "gomoku": "Gomoku"}
_MARKS = {
    **dict.fromkeys(("x", "cross", "crosses"), Mark.X),
    **dict.fromkeys(("o", "0", "nought", "noughts", "naught"), Mark.O),
}


def ask_game(terminal: Terminal) -> Rules:
    """Offer the presets. Any game's name is accepted too."""
    numbered = _menu(terminal, _GAMES)

    def read(typed: str) -> Rules:
        if typed.lower() == "quit":
            raise Quit
        return Rules.parse(numbered.get(typed, typed))

    return terminal.ask("Which game? (Enter for flow)", read)


def ask_opponent(terminal: Terminal) -> str | None:
    """Return the computer's level, or None for a friend."""
    answers = _menu(terminal, _OPPONENTS) | {"human": "friend", "computer": "medium"}
    opponent = terminal.ask(
        "Which opponent? (Enter for a friend)",
        lambda typed: choose(typed, answers, f"one of {', '.join(_OPPONENTS)}"),
    )
    return opponent if opponent in LEVELS else None


def welcome(terminal: Terminal, notation: Notation, max_moves: int | None) -> None:
    """State the rules and how to play."""
    rules = notation.rules
    terminal.say()
    terminal.say(_TITLES.get(rules.name, f"Tic-Tac-Flow: {rules.name}"), style="bold")
    for sentence in describe(rules):
        terminal.explain(sentence)
    draws = ["when a position stands for the third time"] if rules.style else []
    draws += [f"after {max_moves} moves"] if max_moves else []
    if draws:
        terminal.explain(f"A game is drawn {', or '.join(draws)}.")
    starts = "You take turns to start" if keeps_marks(rules) else "X starts; you swap each game"
    terminal.explain(f"A win earns 2 points, and a draw 1 each. {starts}.")
    terminal.explain(notation.how_to_type(), "dim")
    terminal.explain(f"You can also type: {', '.join(WORDS)}.", "dim")
    terminal.say()


def ask_mark(terminal: Terminal, match: Match) -> Mark:
    """Ask which mark the first player wants."""
    return terminal.ask(
        f"{match.players[0]}, nought or cross? (o/x)",
        lambda typed: choose(typed, _MARKS, "o for nought or x for cross"),
    )


def _menu(terminal: Terminal, entries: dict[str, str]) -> dict[str, str]:
    """Show a numbered list, and return the entry for each answer. Enter means the first."""
    terminal.say()
    answers = {"": next(iter(entries))}
    for number, (name, meaning) in enumerate(entries.items(), start=1):
        terminal.say(f"  {number}  ", (f"{name:<9}", "bold"), (meaning, "dim"))
        answers |= {str(number): name, name: name}
    terminal.say()
    return answers
