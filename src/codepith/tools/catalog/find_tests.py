from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from codepith.analysis.lookup import definitions
from codepith.graph.edges import RANKS, Reason
from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Choices, Name, choose_symbol
from codepith.tools.render.definitions import or_choices
from codepith.tools.render.paging import Limit
from codepith.tools.render.references import render_implicit, render_unfollowed
from codepith.tools.render.tests_to_run import (
    ListedTest,
    Run,
    lines_for_tests,
    listed_test,
    render_commands,
    run_of,
)
from codepith.tools.wording import counted, under

if TYPE_CHECKING:
    from codepith.analysis.reaching_tests import ReachingTest

_LISTED = 20
_NO_USE = (Reason.TEST_NAME, Reason.ROUTER, Reason.LINKED)
_BESIDE_DIRECT = 5  # Where some tests call it themselves, distant ones add little.


@dataclass(frozen=True, kw_only=True)
class FindTests:
    """Tests that reach a symbol, directly or through callers, nearest first, and the command that runs them."""

    name: Name
    path_prefix: str = ""
    limit: Limit = 0


@dataclass(frozen=True)
class Reaching:
    symbol: Symbol
    tests: Sequence[ListedTest]
    direct: int
    indirect: int
    possible: int
    run: Run  # Of those listed.
    unfollowed: Sequence[str]
    depth: int
    path_prefix: str
    unlikely: int = 0  # Possible tests that are left out, since they request no route that leads to it.

    def __bool__(self) -> bool:
        return bool(self.tests)


def render(found: Reaching) -> Iterator[str]:
    head = f"{found.symbol.qualified} {found.symbol.path}:{found.symbol.line}"
    possible = found.possible - found.unlikely
    counts = {"direct": found.direct, "indirect": found.indirect, "possible": possible}
    total = sum(counts.values())
    if total and found.tests[0].doubt not in _NO_USE:
        parts = ", ".join(f"{count} {label}" for label, count in counts.items() if count)
        yield f"{head}, {counted(total, 'test')}{under(found.path_prefix)}: {parts}"
    else:
        yield f"warning: no test{under(found.path_prefix)} reaches {head} within {found.depth} calls."
        yield "not seen: calls by reflection, by a framework that is not known, or to a URL made at run time"
    yield from lines_for_tests(found.tests)
    if len(found.tests) < total:
        yield f"showing {len(found.tests)} of {total}; raise limit for more"
    if found.unlikely:
        yield f"not listed: {found.unlikely} less likely, which request no route to it; raise limit for them"
    yield from render_commands(found.run)
    yield from render_unfollowed(found.unfollowed)
    yield from render_implicit(found.symbol)


def _useful(tests: Sequence["ReachingTest"]) -> int:
    """How many come before the unlikely ones.

    Beside requests for its route, a test that only spells a handler's name or passes by it says nothing.
    """
    is_requested = any(each.how and each.is_likely for each in tests)
    weakest = RANKS[Reason.BUILT_URL if is_requested else Reason.TEST_NAME]
    return len(list(takewhile(lambda each: not each.passes_by and RANKS[each.reason] <= weakest, tests)))


def _worth_listing(tests: Sequence["ReachingTest"], useful: int) -> int:
    direct = sum(each.is_likely and each.depth == 1 for each in tests)
    return min(_LISTED, direct + _BESIDE_DIRECT if direct else _LISTED, useful or _BESIDE_DIRECT)


@tool(render=or_choices(render), group=Group.RELATE, example="Cart.total")
def find_tests(call: Call, args: FindTests) -> Reaching | Choices:
    from codepith.analysis.budget import Budget
    from codepith.analysis.callers import DEPTH
    from codepith.analysis.guessed_tests import guessed_tests
    from codepith.analysis.reaching_tests import tests_reaching

    view, prefix = call.index, args.path_prefix
    is_under = call.workspace.prefix(prefix)
    symbol = choose_symbol(call, args.name)
    if isinstance(symbol, Choices) and prefix and definitions(view, args.name, under=prefix):
        symbol = choose_symbol(call, args.name, prefix=prefix)
    if isinstance(symbol, Choices):
        return symbol
    # A prefix that holds the definition and no test can only have been meant to pick the definition.
    if (
        prefix
        and is_under(symbol.path)
        and not any(file.is_test and is_under(file.path) for file in view.files.values())
    ):
        prefix = ""
    found = tests_reaching(view, call.relations, [symbol], Budget(view))
    guesses = guessed_tests(view, symbol) if all(each.passes_by for each in found.tests) else []
    tests = [each for each in (*guesses, *found.tests) if not prefix or is_under(each.file.path)]
    certain = [each for each in tests if not each.reason]
    direct = sum(each.depth == 1 for each in certain)
    useful = _useful(tests)
    limit = args.limit or _worth_listing(tests, useful)
    return Reaching(
        symbol,
        [listed_test(each) for each in tests[:limit]],
        direct,
        len(certain) - direct,
        len(tests) - len(certain),
        run_of(call, tests[:limit]),
        [each.qualified for each in found.unfollowed],
        DEPTH,
        prefix,
        len(tests) - useful if limit <= useful else 0,
    )
