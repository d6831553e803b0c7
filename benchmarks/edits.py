"""Measures edits on real code. The folders are only read: each file is copied before it is edited.

    python -m benchmarks.edits markers FOLDER... [--symbols 1000] [--language NAME]
    python -m benchmarks.edits broken FOLDER... [--symbols 300] [--language NAME]

`markers` sends symbols back with a marker added, checks that the file is the old bytes plus that marker, and
undoes the edit. It exits with 1 on any corruption, or if 0.5% are refused.
`broken` sends damaged bodies, and counts how many of the broken ones are refused.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.audit import NOTEBOOK
from benchmarks.edit_damage import damaged
from benchmarks.edit_judges import JUDGES, accepted, has_judge
from codepith.edit.apply import apply
from codepith.edit.refactor.replace.declarations import symbol_edits
from codepith.edit.refactor.replace.planner import plan_edits
from codepith.edit.refactor.replace.requests import Current, Shown, SymbolEdit
from codepith.edit.source_change import Action, Intent
from codepith.edit.store.transaction import editing
from codepith.edit.undo import undo
from codepith.edit.validate.checks import validated
from codepith.errors import UserError
from codepith.model import CALLABLE_KINDS, File, Kind, Symbol
from codepith.syntax.registry import detect_language, is_test_path
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of
from codepith.workspace.encodings import DEFAULT_ENCODINGS
from codepith.workspace.notebooks import is_notebook
from codepith.workspace.survey import Survey
from codepith.workspace.text import content_hash, decode_file, skip_reason
from codepith.workspace.workspace import Workspace

MOST_REFUSED = 0.005
_MULTILINE_STRING = re.compile(rb'"""|\'\'\'|`|<<|\[=*\[|\\\n|@"|R"|r#|%[qQwWirx]?[{(\[]')


class Case(NamedTuple):
    origin: Path
    raw: bytes
    source: SourceFile
    symbol: Symbol


def files_by_language(folders: Sequence[Path]) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for folder in folders:
        for path in sorted(Survey(Workspace(folder)).poll()):
            with open(folder / path, "rb") as file:
                language = NOTEBOOK if is_notebook(path) else detect_language(path, file.read(65536))
                found[language].append(folder / path)
    found.pop("", None)
    return found


def sample(paths: Sequence[Path], language: str, wanted: int, kinds: frozenset[str] | None) -> Iterator[Case]:
    """Symbols from shuffled files, with a cap for each so that no long file is most of the sample."""
    rng = random.Random(language)
    cap = max(10, 3 * wanted // len(paths))
    language = "python" if language == NOTEBOOK else language
    for path in rng.sample(paths, len(paths)):
        raw = path.read_bytes()
        if skip_reason(path.name, raw) and not is_notebook(path.name):
            continue
        is_test = is_test_path(path.as_posix(), language)
        text = decode_file(path.name, raw, DEFAULT_ENCODINGS).text
        name = f"tests/{path.name}" if is_test else path.name  # The copy must be a test file too.
        source = SourceFile(File(0, name, language, content_hash(raw), is_test=is_test), text)
        symbols = [each for each in source.symbols if kinds is None or each.kind in kinds]
        for symbol in rng.sample(symbols, min(cap, len(symbols), wanted)):
            wanted -= 1
            yield Case(path, raw, source, symbol)
        if not wanted:
            return


def marker_for(source: SourceFile, symbol: Symbol) -> tuple[int, bytes]:
    """A place inside the symbol, and something harmless to put there."""
    text, spec = source.text, source.spec
    name_line_end = source.line_end(source.offset_of(symbol.line, 1))
    marks = source.comment_marks
    if symbol.kind == Kind.SECTION:
        return symbol.end, b"\n\nMARKER" if spec.symbols.headings else b"\n# MARKER"
    if b"/*" in marks and not text.startswith(b"<", symbol.start):
        if text[symbol.end - 1 : symbol.end] in b"};" and symbol.end - 1 > symbol.start:
            return symbol.end - 1, b" /* MARKER */ "
        return symbol.end, b" /* MARKER */"
    if spec.line_comments and not spec.parsing.injections:
        comment = f" {spec.line_comments[0]} MARKER".encode()
        if name_line_end < symbol.end and not _MULTILINE_STRING.search(text, symbol.start, name_line_end + 1):
            return name_line_end, comment
        if symbol.end == source.line_end(symbol.end) and b"<<" not in text[symbol.start : symbol.end]:
            return symbol.end, comment
    if gap := re.compile(rb' (?=.)|":').search(text, symbol.start, symbol.end):
        return gap.end(), b" "
    return symbol.end, b"_MARKER"  # The span is a bare name.


def as_sent(source: SourceFile, symbol: Symbol, place: int, marker: bytes, form: int) -> bytes:
    """In turn: the bare span; with its doc comment and indentation; the same, unindented."""
    start = symbol.start if form == 0 else symbol.doc_start
    body = source.text[start:place] + marker + source.text[place : symbol.end]
    indent = source.indent_at(start)
    if form == 0 or source.line_start(start) + len(indent) != start:
        return body
    lines = (indent + body).split(b"\n")
    # Unindenting would change a string's value, which is then rightly kept.
    has_string = _MULTILINE_STRING.search(body) or any(
        line.count(b'"') % 2 or line.count(b"'") % 2 for line in lines
    )
    if form == 1 or has_string or not all(line.startswith(indent) for line in lines if line.strip()):
        return indent + body
    return b"\n".join(line.removeprefix(indent) if line.strip() else line for line in lines)


def is_old_plus_marker(name: str, old: bytes, new: bytes, place: int, marker: bytes) -> bool:
    decoded, changed = (decode_file(name, each, DEFAULT_ENCODINGS) for each in (old, new))
    in_place = changed.text == decoded.text[:place] + marker + decoded.text[place:]
    stored = [marker.decode().replace("\n", end).encode(decoded.encoding) for end in ("\n", "\r\n", "\r")]
    same = len(os.path.commonprefix([old, new]))  # noqa: RUF071
    starts = range(max(0, same - len(stored[1])), same + 1)
    return in_place and any(new == old[:at] + each + old[at:] for each in stored for at in starts)


def run_markers(cases: Iterator[Case]) -> Counter[str]:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "root", "tests").mkdir(parents=True)
        workspace = Workspace(Path(scratch, "root"), {"CODEPITH_DATA_DIR": f"{scratch}/data"})
        for number, (origin, raw, source, symbol) in enumerate(cases):
            counts["symbols"] += 1
            copy = workspace.absolute(symbol.path)
            copy.write_bytes(raw)
            place, marker = marker_for(source, symbol)
            body = as_sent(source, symbol, place, marker, number % 3).decode()
            where = f"{origin}:{symbol.line} {symbol.kind} {symbol.qualified}"
            try:
                with editing(workspace) as history:
                    change = plan_edits(
                        workspace, [SymbolEdit(symbol.path, Intent(Action.REPLACE, symbol, body))]
                    )
                    undo_id = apply(history, where, change).undo_id
            except UserError as error:
                counts["refused"] += 1
                print(f"refused {where}: {str(error).splitlines()[0]}", file=sys.stderr)
                is_sound = True
            else:
                is_sound = is_old_plus_marker(symbol.path, raw, copy.read_bytes(), place, marker)
                if undo_id:
                    undo(workspace, undo_id)
            if not is_sound or copy.read_bytes() != raw:
                counts["corrupted"] += 1
                print(f"CORRUPTED {where} (form {number % 3})", file=sys.stderr)
            copy.unlink()
    return counts


def is_written(case: Case, body: str) -> bytes | None:
    """The file's text after the edit, or None if it is refused."""
    request = SymbolEdit(case.symbol.path, Intent(Action.REPLACE, case.symbol, body))
    try:
        edits = symbol_edits(Current(case.source, content_hash(case.raw)), [request], Shown())
        return validated(case.source, edits)[0].new.text
    except UserError:
        return None


def without_a_bracket(case: Case, rng: random.Random) -> str | None:
    """Broken in any language, so it needs no judge."""
    source, symbol = case.source, case.symbol
    brackets = [
        match.start()
        for match in re.compile(rb"[(){}\[\]]").finditer(source.text, symbol.start, symbol.end)
        if (node := source.node_at(*match.span())) and node.type == match[0].decode()
    ]
    if not brackets:
        return None
    place = rng.choice(brackets)
    return (source.text[symbol.start : place] + source.text[place + 1 : symbol.end]).decode()


def run_broken(cases: Sequence[Case], language: str, show: int) -> Counter[str]:
    rng = random.Random(language)
    counts: Counter[str] = Counter()
    for case in cases:
        if body := without_a_bracket(case, rng):
            counts["unpaired"] += 1
            counts["unpaired caught"] += is_written(case, body) is None
    if not has_judge(language):
        return counts
    originals = list({case.source.text: None for case in cases})
    valid = {
        text for text, is_valid in zip(originals, accepted(language, originals), strict=True) if is_valid
    }
    trials = []
    for case in [case for case in cases for _ in range(2)]:
        text, start, end = case.source.text, case.source.line_start(case.symbol.start), case.symbol.end
        if text in valid and not text[start : case.symbol.start].strip():
            body = damaged(text[start:end].decode(), rng)
            written = is_written(case, body)
            trials.append((written is None, text[:start] + body.encode() + text[end:], written, case))
    naive = accepted(language, [text for _, text, _, _ in trials])
    actual = iter(accepted(language, [written for _, _, written, _ in trials if written is not None]))
    for (is_refused, _, written, case), is_valid in zip(trials, naive, strict=True):
        is_missed = not is_refused and not next(actual)
        counts["broken"] += is_missed or (is_refused and not is_valid)
        counts["caught"] += is_refused and not is_valid
        if is_missed and written and (show := show - 1) >= 0:
            changed = set(written.split(b"\n")) - set(case.source.text.split(b"\n"))
            print(
                f"missed {case.origin.name}:{case.symbol.line}: {b' '.join(changed).strip()[:150]!r}",
                file=sys.stderr,
            )
    return counts


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} of {whole}" if whole else ""


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=["markers", "broken"])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--symbols", type=int, help="the most for each language")
    parser.add_argument("--language", action="append", help="only this one; may be repeated")
    parser.add_argument("--show", type=int, default=0, help="print this many missed bodies for each language")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    is_markers = args.mode == "markers"
    heads = (
        ["Symbols", "Refused", "Corrupted"] if is_markers else ["A bracket missing", "Random damage", "Judge"]
    )
    print(f"| Language | {' | '.join(heads)} |\n|---|---|---|---|")
    for language, paths in sorted(files_by_language(args.folders).items()):
        if args.language and language not in args.language:
            continue
        if is_markers:
            counts = run_markers(sample(paths, language, args.symbols or 1000, None))
            total += counts
            cells = [str(counts[key]) for key in ("symbols", "refused", "corrupted")]
        else:
            is_code = language == NOTEBOOK or spec_of(language).is_code
            cases = list(sample(paths, language, args.symbols or 300, CALLABLE_KINDS if is_code else None))
            counts = run_broken(cases, language, args.show)
            judge = JUDGES[language].command[0] if counts["broken"] else ""
            cells = [
                share(counts["unpaired caught"], counts["unpaired"]),
                share(counts["caught"], counts["broken"]),
                judge,
            ]
        if any(cells):
            print(f"| {language} | {' | '.join(cells)} |", flush=True)
    if is_markers:
        print(f"| All | {total['symbols']} | {total['refused']} | {total['corrupted']} |")
    return int(is_markers and (total["corrupted"] > 0 or total["refused"] >= MOST_REFUSED * total["symbols"]))


if __name__ == "__main__":
    sys.exit(main())
