"""Tests that reach some code, as the tools list them, and the command that runs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from codepith.tools.core.context import Call
from codepith.tools.render.references import grouped_by_reason
from codepith.tools.wording import counted

if TYPE_CHECKING:
    from codepith.analysis.reaching_tests import ReachingTest

_COMMAND_CHARS = 240
_HANDFUL, _HANDFUL_CHARS = 6, 700  # So few tests are always worth naming.


@dataclass(frozen=True)
class ListedTest:
    path: str
    line: int
    name: str  # Empty where code outside every test of the file does the reaching.
    depth: int
    via: str
    doubt: str
    how: str


@dataclass(frozen=True)
class Run:
    """The commands have the certain tests and those that build a matching URL, or else the other possible ones."""

    certain: int
    possible: int
    commands: Sequence[str]
    files_left_out: int
    files: Sequence[str]  # Only where no command is known.


def listed_test(reaching: "ReachingTest") -> ListedTest:
    name = reaching.test.qualified if reaching.test else ""
    return ListedTest(
        reaching.file.path,
        reaching.line,
        name,
        reaching.depth,
        reaching.via,
        str(reaching.reason),
        reaching.how,
    )


def line_for_test(test: ListedTest) -> str:
    way = f" via {test.via}" if test.via else f" {test.how}" if test.how else ""
    return f"{test.path}:{test.line} {test.name or '(the whole file)'}{way}"


def lines_for_tests(tests: Sequence[ListedTest]) -> Iterator[str]:
    """A run of tests that request one route names it once."""
    pairs = zip(tests, [None, *tests], strict=False)
    shown = (replace(each, how="") if above and above.how == each.how else each for each, above in pairs)
    return grouped_by_reason(shown, line_for_test)


def run_of(call: Call, tests: Sequence["ReachingTest"]) -> Run:
    from codepith.analysis.run_commands import commands_for

    certain = [each for each in tests if not each.reason]
    best = (
        [each for each in tests if each.is_likely] or [each for each in tests if not each.passes_by] or tests
    )
    wanted = [(each.file, each.test) for each in best]
    commands = commands_for(
        call.index, call.relations, wanted, _HANDFUL_CHARS if len(wanted) <= _HANDFUL else _COMMAND_CHARS
    )
    paths = [] if commands else list(dict.fromkeys(file.path for file, _ in wanted))
    left_out = sum(each.files_left_out for each in commands) + len(paths[5:])
    counted_tests = [each for each in tests if not each.passes_by] or tests
    return Run(
        len(certain), len(counted_tests) - len(certain), [each.text for each in commands], left_out, paths[:5]
    )


def render_commands(run: Run) -> Iterator[str]:
    yield from (f"run: {command}" for command in run.commands)
    if run.commands and run.files_left_out:
        yield f"that leaves out {counted(run.files_left_out, 'file')} of more distant tests"


def render_run(run: Run) -> Iterator[str]:
    """For replies that do not list the tests."""
    if not run.certain + run.possible:
        yield "tests: none found; calls by reflection, an unknown framework or an unknown URL are not seen"
        return
    counts = [str(run.certain)] * bool(run.certain) + [f"{run.possible} possible"] * bool(run.possible)
    rest = f" and {counted(run.files_left_out, 'more file')}" if run.files_left_out else ""
    yield f"tests: {', '.join(counts)}" + (f", in {', '.join(run.files)}{rest}" if run.files else "")
    yield from render_commands(run)
