"""Makes edits of clean text in a file's own bytes, with its encoding, BOM and line ends."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from codepith.edit.source_change import TextEdit, spliced
from codepith.errors import UserError
from codepith.workspace.notebooks import Cell, Notebook, is_notebook, read_notebook, source_json
from codepith.workspace.text import NotText, Source, characters, decode, error_handler
from codepith.workspace.workspace import Workspace


def encoded(workspace: Workspace, path: str, raw: bytes, edits: Sequence[TextEdit]) -> bytes:
    """The new bytes. Every byte that does not have to change is kept."""
    encodings = workspace.settings.encodings
    source = decode(raw, encodings)
    if is_notebook(path) and (notebook := read_notebook(source.text)):
        edits = _json_edits(path, notebook, source.text, edits)
    expected = spliced(source.text, edits)
    if source.encoding == "utf-8" and raw == source.text:
        result = expected
    else:
        result = spliced(raw, _raw_edits(path, raw, source, edits))
    try:
        reads_back = decode(result, encodings).text == expected
    except NotText:
        reads_back = False
    if not reads_back:
        raise UserError(
            f"{path} would read differently once saved as {source.encoding}. "
            "Name its encoding under encodings in codepith.toml, or convert it to UTF-8 first."
        )
    return result


def _json_edits(path: str, notebook: Notebook, text: bytes, edits: Sequence[TextEdit]) -> list[TextEdit]:
    """Edits of a notebook's script, as edits of the cells in its JSON text."""
    script, by_cell = notebook.script, dict[Cell, list[TextEdit]]()
    for edit in (part for each in edits for part in _inside_cells(notebook, each)):
        if (cell := _cell_of(notebook, edit)) is None:
            line = script.count(b"\n", 0, edit.start) + 1
            raise UserError(
                f"The edit at {path}:{line} is not inside one cell, so nothing was changed. "
                "Only the lines of a cell can be edited: outputs and the list of cells cannot."
            )
        inside = TextEdit(edit.start - cell.start, min(edit.end, cell.end + 1) - cell.start, edit.text)
        by_cell.setdefault(cell, []).append(inside)
    converted = []
    for cell, its_edits in by_cell.items():
        lines = spliced(script[cell.start : cell.end + 1], its_edits).removesuffix(b"\n")
        new = source_json(text[cell.json_start : cell.json_end], lines)
        converted.append(TextEdit(cell.json_start, cell.json_end, new))
    return converted


def _inside_cells(notebook: Notebook, edit: TextEdit) -> list[TextEdit]:
    """The same change, in parts that keep to one cell if they can. A move's one edit spans the whole script."""
    script, (start, end, text, _) = notebook.script, edit
    if _cell_of(notebook, edit):
        return [edit]
    if not text and script[start : start + 1] == script[end : end + 1] == b"\n":
        return [TextEdit(start + 1, end + 1, b"")]  # The line end above may be that of a cell's heading.
    parts = list(_differences(script, edit))
    return parts if all(_cell_of(notebook, each) for each in parts) else [edit]


def _cell_of(notebook: Notebook, edit: TextEdit) -> Cell | None:
    """An edit may take in the empty lines that follow a cell, which stand for nothing."""
    cell = next((each for each in reversed(notebook.cells) if each.start <= edit.start), None)
    if cell is None or notebook.script[cell.end : edit.end].strip() or edit.start > cell.end + 1:
        return None
    return cell


def _raw_edits(path: str, raw: bytes, source: Source, edits: Sequence[TextEdit]) -> list[TextEdit]:
    encoding, handler = source.encoding, error_handler(source.encoding)
    decoded = characters(raw[len(source.bom) :], encoding)
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", decoded)
    raw_starts = list(
        accumulate((len(line.encode(encoding, handler)) for line in lines), initial=len(source.bom))
    )
    clean_starts = [0, *(match.end() for match in re.finditer(b"\n", source.text))]
    line_ends = re.findall(r"\r\n?|\n", decoded) or ["\n"]

    def raw_offset(offset: int) -> int:
        line = bisect_right(clean_starts, offset) - 1
        column = len(source.text[clean_starts[line] : offset].decode())
        return raw_starts[line] + len(lines[line][:column].encode(encoding, handler))

    converted = []
    for start, end, text, _ in (part for edit in edits for part in _differences(source.text, edit)):
        line = min(bisect_right(clean_starts, start), len(line_ends)) - 1
        new = text.decode().replace("\n", line_ends[line])
        try:
            converted.append(TextEdit(raw_offset(start), raw_offset(end), new.encode(source.encoding)))
        except UnicodeEncodeError as error:
            raise UserError(
                f"{path} reads as {source.encoding}, which cannot hold {error.object[error.start]!r}. "
                "Write it as an escape, or convert the file to UTF-8 first."
                + " If that guess is wrong, set encodings in codepith.toml."
                * source.is_guess
            ) from None
    return converted


def _differences(text: bytes, edit: TextEdit) -> Iterator[TextEdit]:
    """Leaves out the lines that stay, so that they keep their own line ends, and bytes that we could not write."""
    old, new = text[edit.start : edit.end].splitlines(True), edit.text.splitlines(True)
    starts = list(accumulate(map(len, old), initial=edit.start))
    for run in Levenshtein.opcodes(old, new):
        lines = new[run.dest_start : run.dest_end]
        if run.tag == "replace":  # As many lines on both sides.
            for number, line in enumerate(lines, run.src_start):
                yield _narrowed(text, TextEdit(starts[number], starts[number + 1], line))
        elif run.tag != "equal":
            yield TextEdit(starts[run.src_start], starts[run.src_end], b"".join(lines))


def _narrowed(text: bytes, edit: TextEdit) -> TextEdit:
    """Leaves out what is the same at both ends."""
    old, new = text[edit.start : edit.end].decode(), edit.text.decode()
    head = old[: Prefix.similarity(old, new)]
    old, new = old[len(head) :], new[len(head) :]
    kept = len(new) - Postfix.similarity(old, new)
    return TextEdit(edit.start + len(head.encode()), edit.end - len(new[kept:].encode()), new[:kept].encode())
