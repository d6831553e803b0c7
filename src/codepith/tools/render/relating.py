"""TEMPORARY."""

from typing import Any


def relations_of(call: Any) -> Any:
    return call.relations
