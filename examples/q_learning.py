"""Learns Tic-Tac-Flow by playing itself, and asks the solver how near to perfect it has come.

python examples/q_learning.py [GAMES]
"""

import random
import sys

from tictacflow import Cell, Position, Rules, solve_moves

RULES = Rules.parse("flow")
LEARNING_RATE = 1.0  # The game has no chance in it, so one experience can be believed.
DISCOUNT = 0.95  # A win soon is worth more than a win later.
EXPLORATION = 0.8  # How often to try a move at random.
MAX_MOVES = 40
REPORTS = 10

# What each move is thought to be worth to its player, from -1 to 1. A position includes the ages
# of its marks: the board alone doesn't say which mark vanishes next.
Table = dict[Position, dict[Cell, float]]
Step = tuple[Position, Cell, Position]  # Before, the move, and after.


def best_move(table: Table, position: Position) -> Cell:
    worth = table.get(position)
    return max(worth, key=worth.__getitem__) if worth else position.legal_moves[0]


def play_a_game(table: Table) -> list[Step]:
    steps: list[Step] = []
    position = RULES.start()
    while not position.outcome and len(steps) < MAX_MOVES:
        exploring = random.random() < EXPLORATION
        move = random.choice(position.legal_moves) if exploring else best_move(table, position)
        after = position.play(move)
        steps.append((position, move, after))
        position = after
    return steps


def learn(table: Table, position: Position, move: Cell, after: Position) -> None:
    # In flow only a win ends the game. Otherwise the opponent moves, and their gain is our loss.
    their_best = max(table.get(after, {}).values(), default=0.0)
    target = 1.0 if after.outcome else -DISCOUNT * their_best
    worth = table.setdefault(position, dict.fromkeys(position.legal_moves, 0.0))
    worth[move] += LEARNING_RATE * (target - worth[move])


def exam(size: int) -> list[tuple[Position, set[Cell]]]:
    """Return positions of random games in which a move can be wrong, with their right moves."""
    questions: dict[Position, set[Cell]] = {}
    position = RULES.start()
    while len(questions) < size:
        values = {move: solution.value for move, solution in solve_moves(position).items()}
        best = min(values.values(), key=["win", "draw", "loss"].index)
        if len(set(values.values())) > 1:
            questions[position] = {move for move, value in values.items() if value == best}
        position = position.play(random.choice(position.legal_moves))
        if position.outcome:
            position = RULES.start()
    return list(questions.items())


def main(games: int) -> None:
    random.seed(1)
    questions = exam(1000)
    table: Table = {}
    for report in range(REPORTS + 1):
        for _ in range(games // REPORTS if report else 0):
            for step in reversed(play_a_game(table)):  # So the result reaches the first move.
                learn(table, *step)
        right = sum(best_move(table, position) in moves for position, moves in questions)
        share = right / len(questions)
        print(f"After {games // REPORTS * report:7,} games, {share:.1%} of its moves are perfect.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200_000)
