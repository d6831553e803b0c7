"""What the tools that search by meaning share: asking, and saying how far to trust the answer."""

from typing import TYPE_CHECKING, Annotated

from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Longest, NotBlank, Positional
from codepith.tools.wording import counted, some_of

if TYPE_CHECKING:
    from codepith.index.vectors import VectorStatus
    from codepith.search.engine import Answer, Scope

# A whole bug report, log or stack trace is a query.
Query = Annotated[str, NotBlank, Positional, Longest(60_000)]

_MOST_WORDS_NAMED = 6
_MISSING = "`codepith index` downloads the model that adds meaning"
_DOWNLOADING = "the model is downloading"


def ask(call: Call, query: str, limit: int, scope: "Scope", *, spread: bool = True) -> "Answer":
    from codepith.index.vectors import Embedder
    from codepith.search.engine import Searcher

    return call.service(Searcher).search(
        call.index, call.service(Embedder), query, limit, scope, spread=spread
    )


def caveats(call: Call, answer: "Answer") -> list[str]:
    """The lines that go above the hits."""
    lines = [line] if (line := _vectors_line(answer.vectors, call.has_background_work)) else []
    if answer.corrections:
        lines.append(
            "corrected: " + ", ".join(f"{typed} -> {meant}" for typed, meant in answer.corrections.items())
        )
    if answer.hits and answer.is_weak:
        absent = some_of(answer.unknown_words, _MOST_WORDS_NAMED)
        lines.append(
            "weak matches: nothing here clearly fits" + (f"; no file has: {absent}" if absent else "")
        )
    if answer.needs_english and (answer.is_weak or not answer.hits):
        lines.append("This seems not to be English: ask in English, or set CODEPITH_MODEL=multilingual.")
    return lines


def nothing_found(query: str, answer: "Answer", narrowed_by: str) -> str:
    if narrowed_by and not answer.files_searched:
        return f"No file fits {narrowed_by}, so nothing was searched. repo_map lists the folders."
    where = f" with {narrowed_by}" if narrowed_by else ""
    files = counted(answer.files_searched, "file")
    return f"No match for {query[:200]!r} in {files}{where}. search_code finds exact text, in XML and .po files too."


def _vectors_line(status: "VectorStatus", has_background_work: bool) -> str:
    from codepith.embedding.loader import ModelState

    if status.state != ModelState.READY:
        reasons = {
            ModelState.OFF: "CODEPITH_MODEL=none",
            ModelState.MISSING: _DOWNLOADING if has_background_work else _MISSING,
            ModelState.DOWNLOADING: _DOWNLOADING,
            ModelState.LOADING: "the model is loading",
            ModelState.FAILED: status.problem,
        }
        return f"by words only: {reasons[status.state]}"
    if left := status.total - status.done:
        rest = "" if status.source_left else ", none in source"
        command = "codepith index" if status.source_left else "codepith index --all"
        advice = "" if has_background_work else f" (`{command}` finishes them)"
        return f"partly by words only: {left} of {status.total} cards await vectors{rest}{advice}"
    if status.over_limit:
        return f"partly by words only: {status.over_limit} cards are over the max_cards setting"
    return ""
