"""The exceptions that the library raises. Each message names its cause, fit to show a player."""


class TicTacFlowError(ValueError):
    """Base of every error that bad input can cause.

    One that is about a cell keeps it apart from the `fault`, so that a face can use its own name.
    """

    def __init__(self, fault: object = "", *more: object, cell: str | None = None) -> None:
        super().__init__(f"{cell} {fault}" if cell else fault, *more)
        self.fault, self.cell = fault, cell


class RulesError(TicTacFlowError):
    """The rules can't be read, or no game can be played by them."""


class IllegalMoveError(TicTacFlowError):
    """The move can't be made in this position."""


class UnreadableMoveError(IllegalMoveError):
    """The move isn't the name of a cell at all."""


class RecordError(TicTacFlowError):
    """A record of games is damaged, or can't be read."""
