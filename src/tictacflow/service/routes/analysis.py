"""The requests of the analysis board. It needs no match: each request brings its own game.

A game is given as its `start` (a game's name or a position), its `moves` and any `max_moves`.
With `played`, the link of the game that was opened, its players and its ending count too.
"""

from functools import partial

from tictacflow.coach.problem import check_unfinished
from tictacflow.core import Game, Mark, Rules
from tictacflow.core.position import parse_start
from tictacflow.core.tree import Tree
from tictacflow.records import Record, with_tree
from tictacflow.service import advice, boards, limits, links, reviews
from tictacflow.service.errors import FieldError
from tictacflow.service.jobs import Job, lane_for
from tictacflow.service.messages import Json, Request
from tictacflow.service.routes import studies
from tictacflow.service.session.store import Store
from tictacflow.service.wording import results, words
from tictacflow.service.wording.verdicts import Voice
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import sentence

_MOST_MILLISECONDS = limits.ANALYSIS_SECONDS * 1000


def open_game(store: Store, request: Request) -> Json:
    """Return a game from a `link`, from a `start`, or from the cells of `x` and `o` in a `game`."""
    if link := request.optional("link", str):
        record = links.from_link(link)
    elif name := request.optional("game", str):
        turn = Mark(request.optional("turn", str) or Mark.X)
        start = Rules.parse(name).position(request.texts("x"), request.texts("o"), turn)
        record = Record(Game(start.rules, start=start))
    else:
        record = Record(game_of(request))
    return studies.describe(record)


def board(store: Store, request: Request) -> Json:
    """Describe the board at the end of a game's moves."""
    game = game_of(request)
    position, outcome, labels = game.position, game.outcome, request.labels(game.rules)
    if (ended := _record_of(request, game).game).outcome:  # Play may go on after a resignation.
        headline, detail = results.headline(ended, labels), sentence(results.ending(ended, labels))
    else:
        headline = f"Move {len(game.moves)}" if game.moves else "The start"
        detail = boards.to_move(position, labels)
    return {
        **boards.of_position(position, outcome),
        "headline": headline,
        "detail": detail,
        "notation": position.notation,
        "link": links.to_link(Record(game)),
        "labels": boards.of_labels(labels),
    }


def lines(store: Store, request: Request) -> Job:
    """Find the best lines in so many `milliseconds`. Ask again, for longer, to deepen them."""
    game = game_of(request)
    check_unfinished(game)
    seconds = min(max(request.optional("milliseconds", int) or 0, 1), _MOST_MILLISECONDS) / 1000
    lane = lane_for(game.rules)
    seconds = limits.THINKING_SECONDS if lane == "quick" else seconds  # Enough to solve it.
    return Job(partial(advice.lines, game, request.labels(game.rules)), lane, seconds)


def review(store: Store, request: Request) -> Job:
    """Find a game's mistakes, and its score after each move."""
    record = _record_of(request, game_of(request))
    names = {mark: words.who(player) for mark, player in record.players.items()}
    voice = Voice(request.labels(record.game.rules), names)
    return reviews.review_job(record.game, voice, explain=True, opening=record.swap2)


def _record_of(request: Request, game: Game) -> Record:
    if not (link := request.optional("played", str)):
        return Record(game)
    played = links.from_link(link)
    is_same = (played.game.start, played.game.moves) == (game.start, game.moves)
    return played if is_same else with_tree(played, Tree(game))


def try_again(store: Store, request: Request) -> Job:
    """Judge a `cell` as the next move of a game, and show what is wrong with it."""
    game = game_of(request)
    return reviews.try_job(game, request.required("cell", str), request.labels(game.rules))


def game_of(request: Request) -> Game:
    """Replay the game that a request brings."""
    start, moves = parse_start(request.required("start", str)), request.texts("moves")
    if len(moves) > limits.MOVES_PER_GAME:
        raise FieldError(f"moves: there can be at most {limits.MOVES_PER_GAME:,}", "moves")
    game = Game(start.rules, max_moves=request.optional("max_moves", int), start=start)
    for number, move in enumerate(moves, start=1):
        try:
            game.play(move)
        except TicTacFlowError as error:
            raise FieldError(
                f"move {number} is illegal: {request.labels(game.rules).explain(error)}", "moves"
            ) from None
    return game
