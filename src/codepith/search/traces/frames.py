"""Parses the frames of stack traces, and any other `file:line`, out of free text."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Frame(NamedTuple):
    """A place in code, as a runtime or a compiler on some machine printed it."""

    path: str
    line: int
    function: str = ""  # As printed: `m/ui.(*handler).update`. `function_name` gives the plain name.
    source: str = ""  # The line of code, where the trace quotes it.


class _Format(NamedTuple):
    pattern: re.Pattern[str]
    innermost_last: bool = False


# Every repeat is bounded and starts at a boundary, so that a long log is read in linear time.
_PATH_CHARACTER = r"[\w.@~+/\\$-]"
_PATH = (
    rf"(?<!{_PATH_CHARACTER})(?P<path>(?:[A-Za-z]:(?=[/\\]))?{_PATH_CHARACTER}{{1,400}}\.[A-Za-z]\w{{0,9}})"
)
_LINE = r"(?P<line>\d{1,7})"
_BELOW = r"[^\n]{0,200}\n[ \t>]{2,40}(?!File \")(?P<source>\S[^\n]{0,400})"
_ARGUMENTS = r"\([^()\n]{0,400}\)"


def _format(pattern: str, *, innermost_last: bool = False) -> _Format:
    return _Format(re.compile(pattern), innermost_last)


# Where two formats match one place, the first wins.
_FORMATS = (
    # Python, pytest and IPython.
    _format(
        rf'File "(?P<path>[^"\n]{{1,400}})", line {_LINE}(?:,? in (?P<function>[\w<>.]+))?(?:{_BELOW})?',
        innermost_last=True,
    ),
    _format(rf"{_PATH}:{_LINE}: in (?P<function>[\w<>.]+)(?:{_BELOW})?", innermost_last=True),
    _format(
        rf"{_PATH}(?::\d+,)? in (?P<function>[\w<>.]+)[^\n]{{0,400}}\n"
        rf"(?:[ \t]{{1,12}}[\d(][^\n]{{0,400}}\n){{0,12}}-+> *{_LINE} +(?P<source>[^\n]{{0,400}})",
        innermost_last=True,
    ),
    # Java, Kotlin and Scala.
    _format(rf"\bat (?:[\w.@-]{{0,80}}/){{0,2}}(?P<function>[\w.$<>-]{{1,400}})\({_PATH}:{_LINE}\)"),
    # Node and browsers.
    _format(
        r"\bat (?:async |new )?(?P<function>[\w.$<>#]{1,200})(?: \[as \w+\])?"
        rf" \((?P<path>[^\n]{{1,400}}?\.\w{{1,9}})(?:\?[^\s:]{{0,80}})?:{_LINE}:\d+\)"
    ),
    # .NET.
    _format(
        rf"\bat (?P<function>[^\s(]{{1,400}}){_ARGUMENTS} in (?P<path>[^\n]{{1,400}}?\.\w{{1,9}}):line {_LINE}"
    ),
    # Go and Rust print the function on the line above.
    _format(rf"(?<!\S)(?P<function>\S{{1,400}}){_ARGUMENTS}\n\s{{1,20}}{_PATH}(?<=\.go):{_LINE}"),
    _format(rf"\d: +(?:0x\w+ - )?(?P<function>[^\n]{{1,400}})\n\s{{1,40}}at {_PATH}(?<=\.rs):{_LINE}"),
    # Ruby.
    _format(rf"{_PATH}:{_LINE}:in [`'](?P<function>[^'\n]{{1,200}})'"),
    # Compilers, linters, PHP and links: `a.c:12`, `a.ts(12,5)`, `A.java:[12,5]`, `a.php on line 12`, `a.py#L12`.
    _format(rf"{_PATH}(?::\[?|\(|:line |,? (?:on |at )?line |#L){_LINE}(?!\d|\.\d)"),
)
_NEW_TRACE = re.compile(r"Traceback \(most recent|(?P<cause>Caused by:)|\bgoroutine \d+ \[")
# What runtimes call a closure or a module's top level, and the hash that ends a Rust symbol.
_UNNAMED = re.compile(
    r"<(?:module|lambda|anonymous|locals|\w+comp|genexpr|main|(?:cl)?init)>|\{\{closure\}\}|\[\.\.\.\]"
    r"|\.func\d+(?:\.\d+)*$|::h[0-9a-f]{16}$|^(?:block|rescue|ensure) (?:\(\d+ levels\) )?in |\blambda\$|\$\d+"
)
# What stands round the names: a keyword, arguments, an alias, or the trait of a Rust method.
_DECORATION = re.compile(r"^(?:async|new) |(?<=\w)\([^()]*\)$| \[as \w+\]$| as [\w:]+(?:<[^<>]*>)?(?=>)")


def read_traces(text: str) -> list[list[Frame]]:
    """Each trace's frames, innermost first. Of chained exceptions, the cause comes first."""
    text = text.replace("\r\n", "\n")
    found: dict[int, tuple[Frame, bool]] = {}
    for pattern, innermost_last in _FORMATS:
        for match in pattern.finditer(text):
            found.setdefault(match.end("path"), (_frame(match), innermost_last))
    traces: list[list[Frame]] = []
    for start, end, is_cause in _stretches(text):
        within = [each for offset, each in sorted(found.items()) if start <= offset < end]
        frames = [frame for frame, innermost_last in reversed(within) if innermost_last]
        frames += [frame for frame, innermost_last in within if not innermost_last]
        if frames:
            traces.insert(0 if is_cause else len(traces), frames)
    return traces


def function_name(printed: str) -> str:
    """The last name in a frame's function: `update` for `m/ui.(*handler).update.func1`. Empty if it has none."""
    return "".join(function_names(printed)[-1:])


def function_names(printed: str) -> list[str]:
    """The names in a frame's function, outermost first: `m`, `ui`, `handler` and `update`."""
    return re.findall(r"[^\W\d]\w*[?!=]?", _UNNAMED.sub("", _DECORATION.sub("", printed.strip())))


def _stretches(text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each trace's text, and whether it is the cause of the one before."""
    start, is_cause = 0, False
    for heading in _NEW_TRACE.finditer(text):
        yield start, heading.start(), is_cause
        start, is_cause = heading.start(), bool(heading["cause"])
    yield start, len(text), is_cause


def _frame(match: re.Match[str]) -> Frame:
    groups = match.groupdict("")
    path, function = groups["path"], groups.get("function", "")
    if match[0].endswith(f"{function}({path}:{groups['line']})"):
        # The JVM prints a bare file name. Its folders are the package of the class.
        path = "/".join([*function.split(".")[:-2], path])
    return Frame(path, int(groups["line"]), function, groups.get("source", "").strip())
