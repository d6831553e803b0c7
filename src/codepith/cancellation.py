"""Lets a caller stop a running request. Long loops call `checkpoint`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Cancelled(BaseException):
    """Not an `Exception`, so that no handler for failures swallows it."""


@contextmanager
def cancellable(stop: Event) -> Iterator[None]:
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    stop = _stop.get()
    if stop is not None and stop.is_set():
        raise Cancelled
