"""The frameworks that a project uses, and what their queries find in its files.

Nothing is done while indexing. The text index names the few files that can matter, and they are parsed when a
question first needs them. So a project that uses no framework pays only for a look at that index.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.grams import gram_hashes
from codepith.index.text.words import WordSearch
from codepith.index.view import IndexView
from codepith.model import File
from codepith.syntax.frameworks.spec import FrameworkSpec, T, TopicSpec, frameworks, topic_of
from codepith.syntax.source_file import SourceFile

if TYPE_CHECKING:
    from codepith.syntax.frameworks.terms import Match

_MANIFESTS = (
    "package.json",
    "composer.json",
    "Gemfile",
    ".gemspec",
    ".csproj",
    "pom.xml",
    "pyproject.toml",
    "go.mod",
)
# What may stand before a module's name on a line that imports it. The last is a line of Go's `import (…)`.
_IMPORT = (
    r"""[ \t]*(?:(?:global |export )?(?:from|import|using|use|require)\b(?:.*[\s"'\\])?|\} from ["']"""
    r"""|.*\brequire\(["'])|\t(?:[\w.]+ )?\""""
)
_LINE_CHARS = 1000
_V = TypeVar("_V")


class Frameworks:
    """Shared by the providers. Every answer is kept, by file id or for one revision."""

    def __init__(self, words: WordSearch) -> None:
        self._words = words
        self._revision = -1
        self._of_revision: dict[Hashable, Any] = {}
        self._of_files: dict[int, dict[Hashable, Any]] = {}

    def remembered(
        self, view: IndexView, key: Hashable, make: Callable[[], _V], file: File | None = None
    ) -> _V:
        """What `make` gives, kept until the file changes, or with no file until any does."""
        if self._revision != view.revision:
            self._revision, self._of_revision = view.revision, {}
            self._of_files = {key: kept for key, kept in self._of_files.items() if key in view.files_by_id}
        kept = self._of_files.setdefault(file.id, {}) if file else self._of_revision
        if key not in kept:
            kept[key] = make()
        value: _V = kept[key]
        return value

    def on(self, view: IndexView, language: str = "") -> list[FrameworkSpec]:
        """The frameworks that are switched on, of all or of those for one language."""
        return [
            each
            for each in frameworks()
            if (not language or language in each.languages) and self._is_on(view, each)
        ]

    def topics(self, view: IndexView, kind: type[T], language: str = "") -> list[T]:
        """The keys for one topic, of each framework that has it and is on."""

        def find() -> list[T]:
            specs = ((each, topic_of(each, kind)) for each in frameworks() if self._has_files(view, each))
            return [
                spec
                for framework, spec in specs
                if spec and (not language or language in spec.languages) and self._is_on(view, framework)
            ]

        return self.remembered(view, (kind.__name__, language), find)

    def holding(self, view: IndexView, text: str) -> set[File]:
        """The files that may hold a text. All of them may, if it is under four bytes."""

        def find() -> set[File]:
            return set(self._words.filters.with_grams(view, [gram_hashes([text.encode()], ascii_only=False)]))

        return self.remembered(view, ("holding", text), find)

    def spelling(self, view: IndexView, words: str) -> list[File]:
        """The files that may hold all these whole words, in any case."""
        return self._words.candidates(view, words)

    def files(self, view: IndexView, topic: TopicSpec, *also: str) -> list[File]:
        """The files of the topic's languages that hold one of its words, and all of `also` as whole words. By path."""

        def of_topic() -> set[File]:
            holders = set().union(*(self.holding(view, word) for word in topic.words or [""]))
            return {each for each in holders if each.language in topic.languages}

        files = self.remembered(view, ("files", topic), of_topic)
        for word in also:
            files = files and files.intersection(self.spelling(view, word))
        found = [each for each in files if self.may_match(view, each, topic)]
        found = [each for each in found if all(word in self.text(view, each) for word in also)]
        return sorted(found, key=lambda each: each.path)

    def may_match(self, view: IndexView, file: File, topic: TopicSpec) -> bool:
        def holds_a_word() -> bool:
            return not topic.words or any(word in self.text(view, file) for word in topic.words)

        is_parsed = file.language in topic.languages and file.path not in view.problems
        return is_parsed and self.remembered(view, ("words", topic), holds_a_word, file)

    def text(self, view: IndexView, file: File) -> str:
        return self._words.text(view, file)

    def matches(self, view: IndexView, file: File, topic: TopicSpec) -> list["Match"]:
        """What the topic's query finds in a file, by position."""

        def run() -> list["Match"]:
            from codepith.syntax.frameworks.matches import matches_in

            checkpoint()
            try:
                return matches_in(source_of(view, file), topic)
            except UserError:  # The parse took too long.
                return []

        return self.remembered(view, topic, run, file) if self.may_match(view, file, topic) else []

    def _has_files(self, view: IndexView, framework: FrameworkSpec) -> bool:
        present = self.remembered(view, "languages", lambda: {each.language for each in view.files.values()})
        return not framework.languages.isdisjoint(present)

    def _is_on(self, view: IndexView, framework: FrameworkSpec) -> bool:
        def decide() -> bool:
            return self._has_files(view, framework) and (
                not (framework.imports or framework.declares)
                or any(self._is_declared(view, package) for package in framework.declares)
                or any(self._is_imported(view, module, framework.languages) for module in framework.imports)
            )

        return self.remembered(view, framework, decide)

    def _is_declared(self, view: IndexView, package: str) -> bool:
        files = (each for each in self.spelling(view, package) if each.path.endswith(_MANIFESTS))
        return self._any_names(view, files, package, r""".*["'>\s]""", r"""["'<\s]""")

    def _is_imported(self, view: IndexView, module: str, languages: frozenset[str]) -> bool:
        files = (each for each in self.spelling(view, module) if each.language in languages)
        return self._any_names(view, files, module, _IMPORT, r"[^\w-]|$")

    def _any_names(self, view: IndexView, files: Iterable[File], name: str, before: str, after: str) -> bool:
        """Whether a file has a line with the name, between texts that fit two regexes."""

        def names(file: File) -> bool:
            text, end = self.text(view, file), 0
            while (start := text.find(name, end)) >= 0:
                line, end = text.rfind("\n", max(start - _LINE_CHARS, 0), start) + 1, start + len(name)
                is_short = start - line < _LINE_CHARS
                if (
                    is_short
                    and re.fullmatch(before, text[line:start])
                    and re.match(after, text[end : end + 1])
                ):
                    return True
            return False

        return any(self.remembered(view, (name, before), lambda: names(each), each) for each in files)  # noqa: B023


def source_of(view: IndexView, file: File) -> SourceFile:
    return SourceFile.of(file.path, file.language, view.text(file), file.is_test)
