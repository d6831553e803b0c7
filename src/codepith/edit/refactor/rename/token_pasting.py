"""Token pasting: a C macro can join a name with `##`, where no search for the name would see it."""

import re
from collections.abc import Sequence

from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.syntax.spec import spec_of

_MOST_MATCHES = 5_000
# Read from the text, since a macro inside a function or an enum is no symbol.
_MACRO = re.compile(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)\(([^)]*)\)((?:.*\\\n)*.*)")
_CHAIN = re.compile(r"\b\w+(?:\s*##\s*\w+)+")


def pasting_warning(view: IndexView, search: TextSearch, symbol: Symbol) -> str:
    """Names the first macro that could make the symbol's name, as `on_##event` could make `on_close`."""
    if not spec_of(symbol.file.language).edits.preprocessed:
        return ""

    def is_preprocessed(path: str) -> bool:
        return spec_of(view.files[path].language).edits.preprocessed

    pastes = search.search(
        view, Pattern("##", regex=False, ignore_case=False), is_preprocessed, 0, _MOST_MATCHES
    )
    for path in dict.fromkeys(match.path for match in pastes.matches):
        text = view.text(view.files[path]).decode()
        for macro in _MACRO.finditer(text):
            for pattern in _pasted_names(re.findall(r"\w+", macro[2]), macro[3]):
                found = re.fullmatch(pattern, symbol.name)
                if found and all(_is_argument(view, search, part) for part in found.groups()):
                    line = text.count("\n", 0, macro.start()) + 1
                    return f"the macro {macro[1]} at {path}:{line} may build the old name from parts"
    return ""


def _pasted_names(parameters: Sequence[str], body: str) -> list[str]:
    """A regex for each pasted name that has a fixed part, with a group for each parameter."""
    chains = (re.findall(r"\w+", chain) for chain in _CHAIN.findall(body))
    return [
        "".join(r"(\w+)" if part in parameters else part for part in chain)
        for chain in chains
        if any(part.strip("_") and part not in parameters for part in chain)
    ]


def _is_argument(view: IndexView, search: TextSearch, word: str) -> bool:
    pattern = Pattern(rf"[(,]\s*{word}\s*[,)]", regex=True, ignore_case=False)
    return bool(search.search(view, pattern, lambda path: True, 0, 1).matches)
