"""What each address may take of a public server, so that one visitor can't spoil it for the rest.

Every request runs on behalf of a `visitor`, and so does any work that it starts, such as the
computer's reply. On a server that isn't public, that visitor has no limits.
"""

import ipaddress
import logging
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, NoReturn

from throttled import Throttled, rate_limiter, store

from tictacflow.service.errors import ServiceError
from tictacflow.support.text import counted
from tictacflow.web import limits

Rate = Literal["requests", "new matches", "thinking"]
Holding = Literal["open matches", "questions for the computer", "uploads"]

_COUNTS_REMEMBERED = 10_000  # A few for each address. The one longest unused is forgotten.
_IPV6_HOUSEHOLD = 64  # The bits that one line is given. The rest its owner can choose at will.
_RETRY_HOLDING_SECONDS = 5
_TICKS_A_SECOND = 100  # Thinking is counted in whole ticks.

log = logging.getLogger("tictacflow")


class TooManyError(ServiceError):
    """An address has had its share for now."""

    status = 429


class Quotas:
    """What every address has used."""

    def __init__(self) -> None:
        used = store.MemoryStore(options={"MAX_SIZE": _COUNTS_REMEMBERED})

        def rate(most: int, **period: int) -> Throttled:
            quota = rate_limiter.per_duration(timedelta(**period), most)
            return Throttled(using="gcra", quota=quota, store=used)

        self.rates: dict[Rate, Throttled] = {
            "requests": rate(limits.REQUESTS_A_MINUTE, minutes=1),
            "new matches": rate(limits.NEW_MATCHES_AN_HOUR, hours=1),
            "thinking": rate(limits.THINKING_SECONDS_AN_HOUR * _TICKS_A_SECOND, hours=1),
        }
        self.log_rate = rate(1, minutes=1)
        self.held: Counter[tuple[Holding, str]] = Counter()


@dataclass(slots=True)
class Visitor:
    """An address at work. After a refusal, `retry_after` says how many seconds to wait."""

    quotas: Quotas | None = None
    address: str = ""
    retry_after: int = 0

    def take(self, rate: Rate, count: int = 1) -> None:
        """Count something against its rate, or refuse it."""
        if self.quotas:
            result = self.quotas.rates[rate].limit(f"{rate} {self.address}", count)
            if result.limited:
                self._refuse(
                    "too much thinking" if rate == "thinking" else f"too many {rate}",
                    result.state.retry_after,
                )

    def charge_thinking(self, seconds: float) -> None:
        """Count the time that a job has had."""
        self._charge("thinking", round(seconds * _TICKS_A_SECOND))

    @contextmanager
    def holding_up_others(self) -> Iterator[None]:
        """Count slow work on the event loop, such as a huge match's, as so many more requests."""
        began = time.thread_time()
        try:
            yield
        finally:
            self._charge("requests", int((time.thread_time() - began) / limits.SECONDS_A_REQUEST))

    @contextmanager
    def thinking(self, seconds: float) -> Iterator[None]:
        """Hold a place for a job, if so much thinking is left."""
        if self.quotas:
            left = self.quotas.rates["thinking"].peek(f"thinking {self.address}").remaining
            if left < seconds * _TICKS_A_SECOND:
                self.take("thinking", math.ceil(seconds * _TICKS_A_SECOND))
        with self.holding("questions for the computer", limits.JOBS_AT_ONCE):
            yield

    @contextmanager
    def holding(self, kind: Holding, most: int) -> Iterator[None]:
        """Hold one of the things of which an address may have only so many at once."""
        held, key = self.quotas.held if self.quotas else Counter(), (kind, self.address)
        if held[key] >= most:
            self._refuse(f"too many {kind}", _RETRY_HOLDING_SECONDS)
        held[key] += 1
        try:
            yield
        finally:
            held[key] -= 1
            if not held[key]:
                del held[key]

    def _charge(self, rate: Rate, count: int) -> None:
        """Count what has been used already. The last of an allowance may be overdrawn."""
        if self.quotas and count:
            used, key = self.quotas.rates[rate], f"{rate} {self.address}"
            used.limit(key, min(count, used.peek(key).remaining))

    def _refuse(self, what: str, seconds: float) -> NoReturn:
        self.retry_after = max(math.ceil(seconds), 1)
        if self.quotas and not self.quotas.log_rate.limit(f"log {self.address}").limited:
            log.info("%s is refused: %s", self.address, what)
        wait = counted(self.retry_after, "second")
        raise TooManyError(f"your network has asked for {what}: try again in {wait}")


visitor: ContextVar[Visitor] = ContextVar("visitor", default=Visitor())  # noqa: B039


def address_of(host: str) -> str:
    """Return what counts as one visitor's address: in IPv6, its whole /64."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    household = ipaddress.IPv6Network((int(address), _IPV6_HOUSEHOLD), strict=False)
    return str(address.ipv4_mapped or household)
