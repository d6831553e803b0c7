"""Takes off what an agent may wrap round the code that it sends."""

import re
from itertools import pairwise

from codepith.errors import UserError
from codepith.syntax.source_file import SourceFile

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^\n`]*\n(.*?)\n?[ \t]*\1\s*", re.DOTALL)
_LINE_NUMBER = re.compile(r"(?: *(?=\d+[\t→]))?(\d+)(?:: |:$|[\t→])")
_ELISION = re.compile(
    r"(\.\.\.|…) *\(?(existing|rest of|remaining|unchanged|same as)|rest of .{0,30}(unchanged|the same)", re.I
)


def clean_text(sent: str, argument: str, old: bytes) -> bytes:
    """With `\\n` for every line end. `old` is what it replaces, which may have a NUL of its own."""
    if re.search("[\ud800-\udfff]", sent) or ("\0" in sent and b"\0" not in old):
        raise UserError(f"{argument} holds a NUL or a broken surrogate. Write it as an escape.")
    return re.sub(r"\r\n?", "\n", sent).encode()


def cleaned(body: str, source: SourceFile, old: bytes) -> bytes:
    """Clean text, with no blank line or space at its end. `old` is what it replaces, if anything."""
    body = clean_text(body.removeprefix("\ufeff"), "body", old).decode()
    if (fenced := _FENCE.fullmatch(body)) and (old or not source.spec.symbols.headings):
        body = fenced[2]
    elif source.spec.is_code and (quoted := re.fullmatch(r"\s*`([^`]* [^`]*)`\s*", body)):
        body = quoted[1]
    body = _without_line_numbers(body, source, old)
    lines = re.sub(r"\A(?:[ \t]*\n)+", "", body).rstrip(" \t\n").split("\n")
    if not body.strip():
        raise UserError("body is empty. To remove the symbol, pass delete=true.")
    # JavaScript would read half a fence as template strings.
    if source.spec.is_code and (lines[0].lstrip().startswith("```") or lines[-1].strip() == "```"):
        raise UserError("body holds part of a code fence. Send the code alone.")
    check_elisions(lines, source, old, replaces=bool(old))
    if source.spec.is_code and _is_diff(lines, old):
        raise UserError("body looks like a diff. Send the whole new declaration.")
    return "\n".join(lines).encode()


def check_elisions(lines: list[str], source: SourceFile, old: bytes, *, replaces: bool) -> None:
    """Refuses a comment such as `// ... existing code ...`. If the lines replace a symbol, also a bare `// ...`."""
    for line in lines:
        if _is_elision(line, source, replaces=replaces) and line.strip().encode() not in old:
            raise UserError(f"`{line.strip()}` would replace the code that it stands for. Send all of it.")


def _is_elision(line: str, source: SourceFile, *, replaces: bool) -> bool:
    for mark in map(bytes.decode, source.comment_marks):
        code, found, comment = f" {line}".expandtabs().partition(f" {mark}")
        if found and _ELISION.search(comment) and not any(code.count(quote) % 2 for quote in "\"'`"):
            return True
        if found and replaces and not code.strip() and comment.strip(" */") in ("...", "…"):
            return True
    return False


def _is_diff(lines: list[str], old: bytes) -> bool:
    """`-  a();` and `+  b();` are valid code in many languages."""
    old_lines = {line.strip() for line in old.decode().split("\n")}
    fresh = [line for line in lines if line.strip() not in old_lines]
    removes = any(line.startswith("-") and line[1:].strip() in old_lines - {""} for line in fresh)
    return removes and all(line.startswith(("-", "+")) for line in fresh)


def _without_line_numbers(body: str, source: SourceFile, old: bytes) -> str:
    lines = body.strip("\n").split("\n")
    matches = [_LINE_NUMBER.match(line) for line in lines]
    if not matches[0] or old[:1].isdigit():
        return body
    numbers = [int(match[1][:18]) for match in matches if match]
    # In a data file, `404: missing` may be a key.
    is_run = len(numbers) == len(lines) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    if not (source.spec.is_code or old or (is_run and ":" in matches[0][0])):
        return body
    if any(line.strip() and not match for line, match in zip(lines, matches, strict=True)):
        raise UserError("Some lines of body start with a line number. Send the code alone.")
    return "\n".join(line[match.end() :] if match else "" for line, match in zip(lines, matches, strict=True))
