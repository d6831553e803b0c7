"""The tests that reach some symbols, picked out of a walk over their callers.

In an application, every test that builds the router reaches every handler, and few of them run it. So the tests that
request a handler's route are sought on their own, and those that only pass its registration are marked.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from codepith.analysis.budget import Budget
from codepith.analysis.callers import Caller, Walk, parent_of, walk_callers
from codepith.graph.edges import RANKS, Edge, EdgeKind, Node, Reason
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol

if TYPE_CHECKING:
    from codepith.graph.frameworks.routes.table import Route

# What a framework runs around each test of a class, so that no test is seen to call it.
_FIXTURE = re.compile(r"(?i)^_*(?:set_?up|tear_?down|before|after|init)|^TestMain$")
_SURE = (Reason.NONE, Reason.DISPATCH)
_HELPER_DEPTH = 2


class ReachingTest(NamedTuple):
    file: File
    test: Symbol | None  # A test or a group of tests. None stands for the whole file.
    line: int  # Where it uses `via`, or the symbol itself.
    depth: int = 0
    via: str = ""  # Empty for a direct use.
    reason: Reason = Reason.NONE
    how: str = ""  # Of a direct use that a framework makes: `requests GET /books`.

    @property
    def is_likely(self) -> bool:
        """A URL with an id in it is nearly always built, and is as good a reason to run a test as a call."""
        return self.reason in (Reason.NONE, Reason.BUILT_URL)

    @property
    def passes_by(self) -> bool:
        """Its chain leads to a route's handler, but it makes no request for that route."""
        return self.reason in (Reason.ROUTER, Reason.LINKED)


class ReachingTests(NamedTuple):
    tests: list[ReachingTest]  # The certain ones first, nearest first.
    unfollowed: list[Symbol]  # The budget did not cover their uses.


def tests_reaching(
    view: IndexView, relations: Relations, symbols: Sequence[Symbol], budget: Budget
) -> ReachingTests:
    walk = walk_callers(view, relations, symbols, budget)
    tests = tests_in(view, walk, symbols, relations)
    if not tests and not walk.unfollowed:
        # The language or a framework calls some methods unseen: operators, hooks, handlers.
        parents = (parent_of(view, each) for each in symbols if each.kind == Kind.METHOD and not each.is_test)
        owners = list({each: None for each in parents if each and each.kind in TYPE_KINDS})
        by_class = tests_in(view, walk_callers(view, relations, owners, budget, 1), owners, relations)
        tests = [each._replace(reason=Reason.USES_CLASS) for each in by_class if each.is_likely]
    return ReachingTests(tests, walk.unfollowed)


def tests_in(
    view: IndexView, walk: Walk, starts: Sequence[Symbol], relations: Relations
) -> list[ReachingTest]:
    found: dict[Node, ReachingTest] = {}
    for caller in _across_routes(view, relations, walk, starts):
        for test in _tests_running(view, caller):
            file, line, _ = caller.edge.location
            how = "" if caller.via else caller.edge.how
            reaching = ReachingTest(file, test, line, caller.depth, caller.via, caller.edge.reason, how)
            found.setdefault(Node(file.id, test.ordinal if test else -1), reaching)
    words = _words(
        " ".join(f"{each.qualified} {each.path.rpartition('/')[2].partition('.')[0]}" for each in starts)
    )

    def nearness(each: ReachingTest) -> tuple[int, int, int]:
        """At one distance, a test that is named after the symbol is likelier to be about it."""
        shared = words & _words(f"{each.file.path} {each.test.qualified if each.test else ''}")
        return RANKS[each.reason], each.depth, -len(shared)

    return sorted(found.values(), key=nearness)


def _across_routes(
    view: IndexView, relations: Relations, walk: Walk, starts: Sequence[Symbol]
) -> list[Caller]:
    """The walk's callers and the requests for their routes, the surest first."""
    by_symbol = {each.symbol: each for each in walk.callers if each.symbol}
    reached = [*starts, *(symbol for symbol, each in by_symbol.items() if each.edge.reason in _SURE)]
    routes = {each: found for each in reached if (found := relations.routes_served_by(each))}
    if not routes:
        return walk.callers

    def detour(caller: Caller | None) -> Reason:
        """Why its chain need not run the start, if it leaves a handler by anything but a test's request or a call."""
        seen = set()
        while caller and caller.edge.target not in seen:
            edge, target = caller.edge, caller.edge.target
            if edge.file.is_test and edge.kind is EdgeKind.LINK:
                return Reason.NAMED_ROUTE
            if not edge.file.is_test and edge.kind in (EdgeKind.REQUEST, EdgeKind.LINK):
                return Reason.LINKED
            if not edge.file.is_test and target in routes and _registers(edge, routes[target]):
                return Reason.ROUTER
            seen.add(target)
            caller = by_symbol.get(target)
            if caller is None and target not in starts and any(_holds(target, each) for each in routes):
                return Reason.ROUTER
        return Reason.NONE

    callers = [_doubted(each, detour(each)) for each in walk.callers]
    for handler in routes:
        before = None if handler in starts else by_symbol[handler]
        if not detour(before):
            callers += _requesters(view, relations, handler, before)
    return sorted(callers, key=lambda each: (RANKS[each.edge.reason], each.depth))


def _registers(edge: Edge, routes: Sequence["Route"]) -> bool:
    """Whether it only hands the handler on. So does a call inside the registration, which makes the handler."""
    places = (each.symbol for each in routes if each.symbol.file == edge.file)
    return edge.kind in (EdgeKind.READ, EdgeKind.MENTION, EdgeKind.CONTAINS) or any(
        x.start_line <= edge.location.line <= x.end_line for x in places
    )


def _holds(outer: Symbol, inner: Symbol) -> bool:
    return outer.file == inner.file and outer.start < inner.start < outer.end


def _doubted(caller: Caller, reason: Reason) -> Caller:
    return caller._replace(
        edge=caller.edge._replace(reason=max(reason, caller.edge.reason, key=RANKS.__getitem__))
    )


def _requesters(
    view: IndexView, relations: Relations, handler: Symbol, before: Caller | None
) -> Iterator[Caller]:
    """The test code that requests a handler's route, itself or through a helper. `before` leads on to the start."""
    depth, reason = (before.depth + 1, before.edge.reason) if before else (1, Reason.NONE)
    edges = (
        each for each in relations.edges_to([handler], [EdgeKind.REQUEST, EdgeKind.LINK]) if each.file.is_test
    )
    direct = [_doubted(Caller(each.source_symbol(view), each, depth), reason) for each in edges]
    direct = [_doubted(x, Reason.NAMED_ROUTE) if x.edge.kind is EdgeKind.LINK else x for x in direct]
    yield from direct
    helpers = {
        each.symbol: each for each in reversed(direct) if each.symbol and not list(_tests_running(view, each))
    }
    for helper, request in helpers.items():
        for each in walk_callers(view, relations, [helper], Budget(view), _HELPER_DEPTH).callers:
            if each.edge.reason in _SURE:
                yield _doubted(each._replace(depth=depth + each.depth), request.edge.reason)


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]{3,}", text)}


def _tests_running(view: IndexView, caller: Caller) -> Iterator[Symbol | None]:
    """The test, the group of tests or (as None) the file to run so that this caller runs, if there is one."""
    user, file = caller.symbol, caller.edge.file
    if user is not None and user.kind == Kind.TEST:
        yield user
    elif file.is_test and (user is None or user.kind not in CALLABLE_KINDS or _FIXTURE.search(user.name)):
        groups = {each.parent for each in view.symbols_in(file) if each.kind == Kind.TEST}
        if user is None or (user.parent < 0 and user.kind in CALLABLE_KINDS):
            yield from [None] * bool(groups)
        elif user.ordinal in groups:
            yield user
        elif user.parent >= 0 and user.parent in groups:
            yield parent_of(view, user)
