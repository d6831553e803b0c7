"""Libraries: proof that a name which does not resolve is not the project's own.

`from "react"` finds no file, and nor does `from "$lib/pool"` when a bundler maps it. Only the first is known to
be a library, since a manifest depends on it.
"""

import builtins
import re
import sys
from functools import cached_property

from codepith.graph.modules.lookup import Tree

_MANIFEST = re.compile(
    r"package\.json|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|requirements.*\.(?:txt|in)|Cargo\.toml|go\.mod"
    r"|Gemfile|.*\.gemspec|composer\.json"
)
_OWN_NAME = re.compile(r"""(?m)^\W*(?:name["']?\s*[:=]\s*["']|module\s+)([@\w./-]+)""")
_WORD = re.compile(r"@?\w[\w./-]*")
# The package of a dotted name: `@scope/name`, `host.org/owner/name`, or the first word.
_PACKAGE = re.compile(r"@[\w-]+/[\w-]+|[\w-]+(?:\.[\w-]+)+/[\w-]+(?:/[\w-]+)?|[\w$-]*")
_JAVASCRIPT = (
    "node assert buffer child_process crypto events fs http https net os path process readline stream url util zlib "
    "console document history localStorage location navigator performance sessionStorage Array Boolean Date Error "
    "Intl JSON Map Math Number Object Promise Reflect RegExp Set String Symbol"
)
# By family, the modules and the globals that come with the language.
_STANDARD = {
    "python": {*sys.stdlib_module_names, *dir(builtins)},
    "rust": {"std", "core", "alloc"},
    "lua": {"string", "table", "math", "os", "io", "coroutine", "debug", "utf8"},
    "javascript": set(_JAVASCRIPT.split()),
}


def is_standard(name: str, family: str) -> bool:
    """For a dotted name, such as `os.path.join`."""
    return package_of(name) in _STANDARD.get(family, ())


def package_of(name: str) -> str:
    """Empty for a relative path or an alias such as `@/cart`."""
    match = _PACKAGE.match(name)
    return match[0] if match else ""


class Libraries:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def has(self, name: str, family: str) -> bool:
        """Whether the dotted name starts in the standard library or in a dependency."""
        return is_standard(name, family) or _normal(package_of(name)) in self._dependencies

    @cached_property
    def _dependencies(self) -> set[str]:
        """Every word of every manifest, less the names that the project's own packages and folders have."""
        paths = (path for path in self._tree.view.files if _MANIFEST.fullmatch(path.rpartition("/")[2]))
        text = "\n".join(map(self._tree.read, paths))
        own = [*_OWN_NAME.findall(text), *(each.rpartition("/")[2] for each in self._tree.folders)]
        return {_normal(package_of(word)) for word in _WORD.findall(text)} - set(map(_normal, own))


def _normal(package: str) -> str:
    return package.lower().replace("-", "_")
