"""Audits the symbols of any folder against independent tools, and checks how their spans nest.

    python -m benchmarks.audit FOLDER... [--language NAME] [--node-modules FOLDER] [--show 20]

Recall counts the functions, methods and types that the other tool finds outside functions. Exits with 1 if a
span is wrong, or recall is below --at-least.
"""

import argparse
import os
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import audit_oracles as oracles
from benchmarks.audit_keywords import KEYWORDS, LINES, by_keywords, by_lines
from benchmarks.audit_oracles import Declared, Listing, Texts
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Symbol
from codepith.syntax.extract import extract
from codepith.syntax.registry import detect_language, is_test_path
from codepith.syntax.spec import spec_of
from codepith.workspace.encodings import DEFAULT_ENCODINGS
from codepith.workspace.notebooks import is_notebook
from codepith.workspace.text import NotText, decode, decode_file, skip_reason

MAX_FILE_BYTES = 2_000_000
NOTEBOOK = "notebook"  # Reported as a language of its own.
_COMPARED_KINDS = TYPE_KINDS | OUTLINE_KINDS | {"function", "method"}


@dataclass(frozen=True)
class Programs:
    ctags: str | None = None
    luac: str | None = None
    node_modules: Path | None = None


@dataclass
class Audit:
    language: str
    oracle: str
    files: int = 0
    symbols: int = 0
    expected: int = 0
    with_errors: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    wrong_spans: list[str] = field(default_factory=list)

    @property
    def recall(self) -> float:
        return 1 - len(self.misses) / self.expected if self.expected else 1.0


def read_folder(folder: Path) -> dict[str, dict[str, bytes]]:
    """Clean text by language and path."""
    texts: dict[str, dict[str, bytes]] = defaultdict(dict)
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in (".git", "node_modules", ".codepith"))
        for file in (Path(parent, name) for name in sorted(names)):
            if file.is_symlink() or not file.is_file() or file.stat().st_size > MAX_FILE_BYTES:
                continue
            path, raw = file.relative_to(folder).as_posix(), file.read_bytes()
            try:
                text = decode(raw).text
            except NotText:
                continue
            if is_notebook(path):
                texts[NOTEBOOK][path] = text
            elif (language := detect_language(path, text)) and not skip_reason(path, raw):
                texts[language][path] = text
    return texts


def ask_oracle(language: str, texts: Texts, programs: Programs) -> tuple[str, Listing]:
    modules = programs.node_modules
    if language == "python":
        return "ast", oracles.by_ast(texts)
    if language == NOTEBOOK:
        return "json+ast", oracles.by_cells(texts)
    if language == "markdown":
        return "markdown-it", oracles.by_markdown_it(texts)
    if language in ("json", "yaml", "toml"):
        return "loader", oracles.by_loader(texts, language)
    if modules and spec_of(language).family == "javascript":
        return "tsc", oracles.by_typescript(texts, modules)
    if modules and spec_of(language).family == "css" and (modules / "postcss-scss").is_dir():
        return "postcss", oracles.by_postcss(texts, modules)
    if programs.luac and language == "lua":
        return "luac", oracles.by_luac(texts, programs.luac)
    if language in KEYWORDS:
        return "lexer", by_keywords(texts, language)
    if language in LINES:
        return "lexer", by_lines(texts, language)
    if programs.ctags and language in oracles.CTAGS_LANGUAGES:
        listing = oracles.by_ctags(texts, language, programs.ctags)
        if language == "bash":  # It takes the empty array `name=()` for a function.
            listing = {
                path: [tag for tag in tags if not tag.name.endswith("=")] for path, tags in listing.items()
            }
        return "ctags", listing
    return "none", {}


def audit(language: str, texts: Texts, programs: Programs) -> Audit:
    oracle, listing = ask_oracle(language, texts, programs)
    result = Audit(language, oracle, files=len(texts))
    if language == NOTEBOOK:
        language = "python"
        texts = {path: decode_file(path, text, DEFAULT_ENCODINGS).text for path, text in texts.items()}
    for path, text in texts.items():
        facts = extract(text, language, is_test=is_test_path(path, language))
        result.symbols += len(facts.symbols)
        if facts.has_errors:
            result.with_errors.append(path)
        result.wrong_spans += [f"{path}:{fault}" for fault in span_faults(facts.symbols, text)]
        if path in listing:
            _compare(result, path, text, listing[path], facts.symbols)
    return result


def _compare(result: Audit, path: str, text: bytes, theirs: list[Declared], ours: Sequence[Symbol]) -> None:
    """Pairs each of their declarations with a different one of ours, of that name and at that place."""
    lines = text.decode().split("\n")
    unpaired = dict(enumerate(ours))
    by_name = defaultdict(list)
    for position, each in unpaired.items():
        for key in _spellings(each):
            by_name[key].append(position)
    for declared in theirs:
        near = [
            position
            for position in by_name[_bare(declared.name)]
            if position in unpaired
            and (not declared.line or ours[position].start_line <= declared.line <= ours[position].end_line)
        ]
        result.expected += not declared.is_local
        if near:
            position = min(near, key=lambda each: abs(ours[each].line - declared.line))
            found = unpaired.pop(position)
            if declared.span and tuple(declared.span) != (found.start_line, found.end_line):
                spans = f"{found.start_line}-{found.end_line}, not {declared.span[0]}-{declared.span[1]}"
                result.wrong_spans.append(f"{path}:{found.line} {found.qualified} spans {spans}")
        elif not declared.is_local:
            around = [each for each in ours if each.start_line < declared.line <= each.end_line]
            inside = next((f" (in {each.name})" for each in around if each.kind in CALLABLE_KINDS), "")
            source = lines[declared.line - 1].strip()[:100] if declared.line else ""
            result.misses.append(f"{path}:{declared.line} {declared.kind} {declared.name}{inside}: {source}")
    result.extras += [
        f"{path}:{each.line} {each.kind} {each.qualified}: {each.signature[:100]}"
        for each in unpaired.values()
        if each.kind in _COMPARED_KINDS and not each.is_local  # Not every judge lists those.
    ]


def _bare(name: str) -> str:
    return re.sub(r"[\s`\"']", "", name)[:100]


def _spellings(definition: Symbol) -> set[str]:
    """The names that other tools give it."""
    name = _bare(definition.name)
    spellings = {name, _bare(definition.qualified), name.removeprefix("operator"), name.lstrip("~")}
    if definition.kind == "test":  # `TEST(Suite, Name)` goes by its macro.
        spellings.add(definition.signature.partition("(")[0].strip())
    if definition.kind == "key":
        spellings.add(name.partition(".")[0])
    return spellings


def span_faults(definitions: Sequence[Symbol], text: bytes) -> Iterator[str]:
    """Spans that leave their parent, overlap a sibling, have space at an end, or disagree with their lines."""
    latest_child: dict[int, Symbol] = {}
    line, counted = 1, 0
    for each in definitions:
        label = f"{each.line} {each.qualified}"
        if each.parent >= 0:
            parent = definitions[each.parent]
            if not parent.start <= each.doc_start <= each.start < each.end <= parent.end:
                yield f"{label} is not inside {parent.qualified}"
        if (sibling := latest_child.get(each.parent)) and each.doc_start < sibling.end:
            yield f"{label} overlaps {sibling.qualified}"
        latest_child[each.parent] = each
        body = text[each.start : each.end]
        if not body or body != body.strip():
            yield f"{label} is empty, or has space at an end"
        line, counted = line + text.count(b"\n", counted, each.start), each.start
        if (each.start_line, each.end_line) != (line, line + body.count(b"\n")):
            yield f"{label} has lines that differ from its offsets"
        if not each.start_line <= each.line <= each.end_line:
            yield f"{label} does not hold its own name"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--language", action="append", help="only this one; may be repeated")
    parser.add_argument("--ctags", default=shutil.which("ctags-universal") or shutil.which("ctags"))
    parser.add_argument("--node-modules", type=Path, help="holds npm's typescript, and postcss-scss for CSS")
    parser.add_argument("--luac", default=shutil.which("luac5.4") or shutil.which("luac"))
    parser.add_argument("--show", type=int, default=0, help="list this many misses, extras and faults")
    parser.add_argument("--at-least", type=float, default=0.0, help="the recall to demand, such as 0.99")
    options = parser.parse_args()
    if absent := [folder for folder in options.folders if not folder.is_dir()]:
        parser.error(f"{absent[0]} is not a folder")
    passed = True
    print("folder language oracle files with-errors symbols expected missed recall extras wrong-spans")
    for folder in options.folders:
        for language, texts in sorted(read_folder(folder).items()):
            if options.language and language not in options.language:
                continue
            result = audit(language, texts, Programs(options.ctags, options.luac, options.node_modules))
            counts = (
                result.files,
                len(result.with_errors),
                result.symbols,
                result.expected,
                len(result.misses),
            )
            recall = f"{result.recall:.2%}" if result.expected else "-"
            print(
                folder.name,
                language,
                result.oracle,
                *counts,
                recall,
                len(result.extras),
                len(result.wrong_spans),
            )
            lists = {"miss": result.misses, "extra": result.extras, "span": result.wrong_spans}
            for label, items in (lists | {"errors": result.with_errors}).items():
                # Spread over the folder, so that one odd file does not fill the list.
                for item in items[:: max(1, len(items) // max(1, options.show))][: options.show]:
                    print(f"  {label} {item}")
            passed &= not result.wrong_spans and result.recall >= options.at_least
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
