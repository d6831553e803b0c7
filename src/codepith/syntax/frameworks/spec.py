"""The validated keys of a framework's folder."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from codepith.syntax.schema import SpecError, Table, Words

CATALOG = os.path.join(os.path.dirname(__file__), "catalog")
Strings = tuple[str, ...]


class FrameworkSpec(Table):
    """The contents of one `framework.toml`. With neither `imports` nor `declares`, it is part of its language."""

    name: str  # That of its folder.
    title: str  # As its makers write it.
    languages: Words
    imports: Strings = ()  # It is on if a file imports one of these modules, or one inside it,
    declares: Strings = ()  # or if a manifest, such as package.json, names one of these packages.


class TopicSpec(Table):
    """The keys that every topic has. A subclass adds its own, and names the topic: `class A(TopicSpec, topic="a")`."""

    framework: str  # The name of its folder.
    topic: str
    words: Strings = ()  # Only a file that holds one of these is parsed. The index finds those of 4 bytes or more.
    languages: Words = frozenset()  # The default is the framework's.

    def __init_subclass__(cls, topic: str) -> None:
        super().__init_subclass__()
        cls.__annotations__ |= TopicSpec.__annotations__
        _TOPICS[cls] = topic


_TOPICS: dict[type[TopicSpec], str] = {}
T = TypeVar("T", bound=TopicSpec)


@cache
def frameworks() -> tuple[FrameworkSpec, ...]:
    return tuple(
        FrameworkSpec({**_read(name, "framework"), "name": name}, f"{name}/framework.toml: ")
        for name in sorted(os.listdir(CATALOG))
        if os.path.isfile(os.path.join(CATALOG, name, "framework.toml"))
    )


def topic_of(framework: FrameworkSpec, kind: type[T]) -> T | None:
    """The framework's keys for a topic, or None if it has nothing to do with that."""
    spec = _topic_of(framework, _TOPICS[kind])
    return spec if isinstance(spec, kind) else None


@cache
def _topic_of(framework: FrameworkSpec, topic: str) -> TopicSpec | None:
    name, kind = framework.name, topic_kinds()[topic]
    if not os.path.isfile(os.path.join(CATALOG, name, f"{topic}.toml")):
        return None
    given = {
        "languages": " ".join(framework.languages),
        **_read(name, topic),
        "framework": name,
        "topic": topic,
    }
    return kind(given, f"{name}/{topic}.toml: ")


def topic_kinds() -> dict[str, type[TopicSpec]]:
    """By name, the topics whose classes have been imported."""
    return {topic: kind for kind, topic in _TOPICS.items()}


def _read(framework: str, name: str) -> dict[str, Any]:
    with open(os.path.join(CATALOG, framework, f"{name}.toml"), "rb") as file:
        try:
            return tomllib.load(file)
        except tomllib.TOMLDecodeError as error:
            raise SpecError(f"{framework}/{name}.toml: {error}") from None


@cache
def query_spells(topic: TopicSpec, *words: str) -> bool:
    """Whether a query of the topic holds one of these words. If none does, no match has such a capture or option."""
    queries = Path(CATALOG, topic.framework).glob(f"{topic.topic}.*scm")
    return any(word in text for text in (each.read_text("utf-8") for each in queries) for word in words)
