"""A page's request and its answer, and the checking of a request's fields."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from tictacflow.core import Labels, Rules
from tictacflow.service.errors import FieldError, ServiceError
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted, sentence

Json = dict[str, Any]
Value = TypeVar("Value")
Word = TypeVar("Word", bound=str)

_BAD_INPUT = 422
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


@dataclass(frozen=True)
class Request:
    """`path` is what follows "api/". `body` is JSON, or else a record's file."""

    method: str
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    token: str | None = None

    @cached_property
    def _fields(self) -> dict[str, Any]:
        try:
            fields = json.loads(self.body or b"{}")
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise TicTacFlowError("the body must be a JSON object")
        return fields

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        """Return a field of the body, or None if it is missing or null."""
        value: Value | None = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise FieldError(f"{name}: this must be {_KINDS[kind]}", name)
        return value

    def required(self, name: str, kind: type[Value]) -> Value:
        """Return a field of the body."""
        value = self.optional(name, kind)
        if value is None:
            raise FieldError(f"{name}: Field required", name)
        return value

    def one_of(self, name: str, words: Sequence[Word], default: Word | None = None) -> Word:
        """Return a field of the body that must be one of some words."""
        given = (self.optional(name, str) or default) if default else self.required(name, str)
        for word in words:
            if word == given:
                return word
        raise FieldError(f"{name}: {quoted(given)} is not one of {', '.join(words)}", name)

    def texts(self, name: str) -> list[str]:
        """Return a field of the body that is a list of texts, empty if it is missing."""
        items = self.optional(name, list) or []
        if not all(isinstance(item, str) for item in items):
            raise FieldError(f"{name}: this must be a list of texts", name)
        return items

    def labels(self, rules: Rules) -> Labels:
        """Return the labels that `rows_from_bottom` and `stones` ask for."""
        return self.in_look(Labels.of(rules, self.optional("rows_from_bottom", bool)))

    def in_look(self, labels: Labels) -> Labels:
        """Return labels that call the sides by colour, if whoever asks is shown `stones`."""
        return replace(labels, stones=bool(self.optional("stones", bool)))

    def number_in_query(self, name: str, title: str) -> int:
        """Return a whole number as it was typed into a form, whose field has this `title`."""
        typed = self.query.get(name, "").strip()
        if not re.fullmatch(r"[0-9]{1,6}", typed):
            fault = f"must be a whole number, not {quoted(typed)}" if typed else "is missing"
            raise FieldError(f"{title} {fault}", name)
        return int(typed)


@dataclass(frozen=True, slots=True)
class Response:
    """`body` goes out as JSON or, if there is a `filename`, is the text of a file to download."""

    status: int
    body: Any
    filename: str | None = None


def refusal(error: TicTacFlowError) -> Response:
    """Return the answer that names an error's cause, once for programs and once for people."""
    body = {"detail": str(error), "message": sentence(str(error))}
    if isinstance(error, FieldError):
        body["field"] = error.field
    return Response(error.status if isinstance(error, ServiceError) else _BAD_INPUT, body)
