"""The order of an account's uses: the certain ones, then the guesses with most to speak for them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from codepith.graph.edges import RANKS, Edge, Reason
from codepith.graph.modules.lookup import shared_folders
from codepith.graph.usages.proofs import Subject
from codepith.syntax.spec import spec_of

# The resolver has tied these to the symbol, or to nothing else. The rest share only its name.
_TIED = frozenset({Reason.NONE, Reason.DISPATCH, Reason.AMBIGUOUS, Reason.CONVENTION, Reason.UNRESOLVED})
_QUALIFIER = re.compile(r"[.#@:\\>]\W{0,3}(\w+)")  # Over the text reversed.
_STRONG, _WEAK, _NO_SIGN, _SETTING, _OUTPUT = range(5)


def is_snapshot(path: str) -> bool:
    """A test's recorded output, as Jest, Vitest, insta and syrupy write it. It repeats a name for each object."""
    return path.endswith((".snap", ".ambr"))


def is_in_data(edge: Edge) -> bool:
    """A string or key outside code, as in a CI workflow, which seldom means a symbol."""
    return edge.reason.may_be_data and not (edge.file.language and spec_of(edge.file.language).is_code)


def likeliest_first(
    subject: Subject, uses: Sequence[Edge], texts: Mapping[int, str]
) -> tuple[list[Edge], int]:
    """Also how many come last because nothing but their spelling speaks for them. `texts` is by file id."""
    home = subject.symbol.path
    stem = _stem(home)
    owners = {each.lower().replace("_", "") for each in (subject.owner, stem) if len(each) > 2}

    @cache
    def sign_in_file(file_id: int, path: str) -> int:
        if path != home and _stem(path) == stem and shared_folders(path, home) == home.count("/"):
            return _STRONG  # Such as a component's own template.
        return (
            _WEAK if path == home or (subject.owner and subject.owner in texts.get(file_id, "")) else _NO_SIGN
        )

    @cache
    def is_like_an_owner(qualifier: str) -> bool:
        written = qualifier[::-1].lower().replace("_", "")
        return len(written) > 2 and any(written in each or each in written for each in owners)

    def sign(edge: Edge) -> int:
        if edge.reason in _TIED:
            return _STRONG
        file = edge.file
        if is_snapshot(file.path):
            return _OUTPUT
        spec = spec_of(file.language)
        if spec.is_code and spec.grammar and not subject.is_seen_from(file):
            return _NO_SIGN  # A string in another language's code.
        qualifier = _QUALIFIER.match(texts.get(file.id, "")[max(0, edge.offset - 60) : edge.offset][::-1])
        if qualifier and is_like_an_owner(qualifier[1]):
            return _STRONG  # `cart.total`, for `Cart.total`.
        found = sign_in_file(file.id, file.path)
        if not edge.reason.may_be_data:
            return found
        return _SETTING if found != _STRONG and is_in_data(edge) else min(found + 1, _NO_SIGN)

    signed = [
        (sign(edge), RANKS[edge.reason], edge.file.is_test, edge.file.path, edge.offset, edge)
        for edge in uses
    ]
    signed.sort(key=lambda each: each[:-1])
    return [each[-1] for each in signed], sum(each[0] >= _NO_SIGN for each in signed)


def _stem(path: str) -> str:
    """The first word of a file's name, or of its folder's if the file stands for that."""
    folder, _, name = path.rpartition("/")
    stem = name.partition(".")[0]
    return folder.rpartition("/")[2] if stem in ("__init__", "index", "mod") else stem
