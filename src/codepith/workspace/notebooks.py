"""A Jupyter notebook as a Python script: its cells, without their outputs.

Jupyter saves each line of a cell on a line of its own, and the script keeps it there. So a line number means
the same to every other tool, and to git:

    12     "outputs": [ … ],            12
    13     "source": [                  13  # %% cell 2
    14      "%load_ext sql\\n",          14  #> %load_ext sql
    15      "rows = load(\\"a.csv\\")"     15  rows = load("a.csv")

Whatever is not Python stands behind `#> `: Markdown, magics, and the cells of another kernel.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

SUFFIX = ".ipynb"
SIZE_FACTOR = 10  # How much larger than other files one may be. Most of it is outputs.

_QUOTE = "#> "
# `%time f()`, `!ls`, `?len`, `len?`, and a magic whose result is assigned.
_MAGIC = r"\s*(([\w., ]+=\s*)?(%[%A-Za-z]|![^=])|\?|[\w.*]+\?\??\s*$)"
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")
_SEPARATORS = re.compile(r"[\s,:]*")


class _Value(NamedTuple):
    """A JSON value, and the characters that spell it."""

    start: int
    end: int
    value: Any


class Cell(NamedTuple):
    number: int  # From 1.
    start: int  # Of its lines in the script, in bytes. The last line's end is not included.
    end: int
    json_start: int  # Of its `source` value in the JSON text, in bytes.
    json_end: int


class Notebook(NamedTuple):
    script: bytes
    cells: list[Cell]
    keeps_lines: (
        bool  # False if cells are not saved line by line, so that the numbers are the script's alone.
    )


def is_notebook(path: str) -> bool:
    return path.lower().endswith(SUFFIX)


def read_notebook(text: bytes) -> Notebook | None:
    """None if the JSON text is no notebook of format 4, as when it holds a merge conflict."""
    try:
        return _laid_out(text.decode())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def source_json(old_json: bytes, lines: bytes) -> bytes:
    """A cell's `source` value for these lines of the script, in the style of its old one."""
    import json

    source = re.sub(f"(?m)^{_QUOTE}", "", lines.decode())
    source += "\n" * "".join(json.loads(old_json)).endswith("\n")
    if not old_json.startswith(b"["):
        return json.dumps(source, ensure_ascii=False).encode()
    # Lines that stay keep their own spelling, with whatever escapes it has.
    old = old_json.decode()
    spelled = {item.value: old[item.start : item.end] for item in _children(old, 0)}
    items = [
        spelled.get(line) or json.dumps(line, ensure_ascii=False) for line in re.findall(r".*\n|.+", source)
    ]
    inside = old[1:-1]
    before, after = inside[: len(inside) - len(inside.lstrip())], inside[len(inside.rstrip()) :]
    return (f"[{before}{(',' + (before or ' ')).join(items)}{after}]" if items else "[]").encode()


def _laid_out(text: str) -> Notebook:
    top = _members(text, len(text) - len(text.lstrip()))
    metadata = top["metadata"].value if "metadata" in top else {}
    language = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
    has_python_kernel = (language or "python").lower().startswith("python")
    script, cells, keeps_lines = bytearray(), [], True
    position = offset = json_lines = script_lines = 0  # How far the JSON text and the script have got.
    for number, item in enumerate(_children(text, top["cells"].start), 1):
        kind, source = item.value["cell_type"], _members(text, item.start)["source"]
        offset += len(text[position : source.start].encode())
        json_lines += text.count("\n", position, source.start)
        position, spelling = source.start, text[source.start : source.end]
        if not (code := "".join(source.value)):
            continue
        is_foreign = code.startswith("%%") and not code.startswith(_PYTHON_CELL_MAGICS)
        is_python = has_python_kernel and kind == "code" and not is_foreign
        lines = list(_script_lines(code, is_python))
        keeps_lines &= script_lines <= json_lines and spelling.count("\n") > len(lines)
        gap = max(json_lines - script_lines, 0)
        script += ("\n" * gap + f"# %% cell {number}" + f" [{kind!s:.8}]" * (kind != "code") + "\n").encode()
        start = len(script)
        script += "\n".join(lines).encode(errors="replace")
        cells.append(Cell(number, start, len(script), offset, offset + len(spelling.encode())))
        script += b"\n"
        script_lines += gap + 1 + len(lines)
    return Notebook(bytes(script), cells, keeps_lines)


def _script_lines(code: str, is_python: bool) -> Iterator[str]:
    goes_on = False  # The line above is a magic that ends in a backslash.
    for line in re.split(r"\r\n?|\n", code.removesuffix("\n")):
        is_magic = goes_on or re.match(_MAGIC, line) is not None
        goes_on = is_magic and line.endswith("\\")
        yield line if is_python and not (is_magic or line.startswith(_QUOTE)) else _QUOTE + line


def _members(text: str, start: int) -> dict[str, _Value]:
    children = _children(text, start)
    return {key.value: value for key, value in zip(children, children, strict=True)}


def _children(text: str, start: int) -> Iterator[_Value]:
    """The items of the array at `start`, or the keys and values of the object. `json` tells no positions."""
    import json

    decoder = json.JSONDecoder()
    if text[start] not in "[{":
        raise ValueError
    position = start + 1
    while True:
        separators = _SEPARATORS.match(text, position)
        assert separators
        if text[(begin := separators.end())] in "]}":
            return
        value, position = decoder.raw_decode(text, begin)
        yield _Value(begin, position, value)
