"""Refusals whose cause isn't the input itself, each with the status that a page is given."""

from tictacflow.support.errors import TicTacFlowError


class ServiceError(TicTacFlowError):
    """Base of the refusals here."""

    status: int


class NoTokenError(ServiceError):
    """The request needs a seat, and names none."""

    status = 401


class ForbiddenError(ServiceError):
    """Whoever asks has no right to this."""

    status = 403


class NotFoundError(ServiceError):
    """There is no such match, game, move or route."""

    status = 404


class WrongMethodError(ServiceError):
    """The route exists, but not for this method."""

    status = 405


class ConflictError(ServiceError):
    """The match is no longer, or not yet, in a state that allows this."""

    status = 409


class DamagedError(ServiceError):
    """A stored match can't be read."""

    status = 410


class TooLargeError(ServiceError):
    """The input is past a stated limit."""

    status = 413


class UnavailableError(ServiceError):
    """The store or the computer can't serve now, and the same request may succeed later."""

    status = 503


class FieldError(ServiceError):
    """One field of a request is missing or wrong."""

    status = 422

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
