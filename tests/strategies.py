"""Random rules and games for property tests."""

import random

from hypothesis import strategies as st

from tictacflow import Game, Mark, Rules
from tictacflow.core.position import after_pass

VARIANTS = [None, "exact", "renju"]


@st.composite
def any_rules(draw, max_side=7, variants=False):
    width = draw(st.integers(1, max_side))
    height = draw(st.integers(2 if width == 1 else 1, max_side))
    k = draw(st.integers(2, max(width, height)))
    style = draw(st.sampled_from([None, "flow", "vanish", "reuse"]))
    if style is None and variants:
        return Rules(width, height, k, variant=draw(st.sampled_from(VARIANTS[: 2 + (k == 5)])))
    if style is None:
        return Rules(width, height, k)
    fewest = k - 1 if style == "flow" else k
    return Rules(width, height, k, style, draw(st.integers(fewest, fewest + 3)))


@st.composite
def any_game(draw, rules=None, max_plies=60):
    game = Game(draw(any_rules() if rules is None else rules), draw(st.sampled_from(Mark)))
    dice = random.Random(draw(st.integers(0, 10_000)))
    for _ in range(draw(st.integers(0, max_plies))):
        if game.outcome is None:
            game.play(dice.choice(game.position.legal_moves))
    return game


def after(name, moves=""):
    return Rules.parse(name).start().play(*moves.split())


def crowded(rules, empty, dice, turn, crosses=0.5):
    """Return an unfinished position with so many empty cells. `crosses` is X's share of marks."""
    while True:
        position = rules.start()
        for cell in dice.sample(rules.cells, len(rules.cells)):
            mark = Mark.X if dice.random() < crosses else Mark.O
            for mover in (mark, mark.other):
                placed = (position if position.turn is mover else after_pass(position)).play(cell)
                if not placed.outcome:
                    position = placed
                    break
            if len(position.legal_moves) == empty:
                return position if position.turn is turn else after_pass(position)
