"""The exceptions that the library raises. Each message names its cause, fit to show a player."""


class TicTacFlowError(ValueError):
    """Base of every error that bad input can cause."""


class RulesError(TicTacFlowError):
    """The rules can't be read, or no game can be played by them."""


class IllegalMoveError(TicTacFlowError):
    """The move can't be made in this position."""


class UnreadableMoveError(IllegalMoveError):
    """The move isn't the name of a cell at all."""


class RecordError(TicTacFlowError):
    """A record of games is damaged, or can't be read."""
