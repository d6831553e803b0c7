"""XML wiring: the types that XML files name, as in Spring, Android or Salesforce metadata."""

import re
from collections.abc import Collection, Iterator, Sequence

from codepith.cancellation import checkpoint
from codepith.graph.edges import Edge, EdgeKind, Location, Reason
from codepith.graph.edges import is_wiring as is_wiring
from codepith.graph.infer.resolver import Resolver
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Symbol

_IGNORED = r"(?s)<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)"
_NAME = r"\.?[^\W\d][\w$]*(?:(?:\.|\\|::)[^\W\d][\w$]*)*"
# A whole attribute value or element text, or a dotted tag. A name inside prose wires nothing.
_MENTION = rf"""=\s*["']\s*({_NAME})\s*(?:,[^"'<>]*)?["']|>\s*({_NAME})\s*<|<(\w+(?:\.\w+)+)[\s/>]"""


class XmlWiring:
    """Keeps the names in each XML file. They are resolved anew for each question."""

    def __init__(self) -> None:
        self._names: dict[int, dict[str, Location]] = {}  # By file id.

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        view, types = resolver.units.view, {each for each in targets if each.kind in TYPE_KINDS}
        wanted = {each.name for each in types}
        self._names = {key: names for key, names in self._names.items() if key in view.files_by_id}
        for file in filter(is_wiring, view.files.values() if types else ()):
            for name, location in self._names_in(view, file).items():
                if name.rpartition(".")[2] in wanted:
                    yield from (edge for edge in _edges(resolver, name, location) if edge.target in types)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        for name, location in self._names_in(resolver.units.view, file).items() if is_wiring(file) else ():
            if lines is None or location.line in lines:
                yield from _edges(resolver, name, location)

    def _names_in(self, view: IndexView, file: File) -> dict[str, Location]:
        """Each name, with dots between its parts, and where it first stands."""
        if file.id not in self._names:
            checkpoint()
            text = view.text(file).decode(errors="replace")
            text = re.sub(_IGNORED, lambda match: re.sub(".", " ", match[0]), text)
            names: dict[str, Location] = {}
            line, line_start, position = 1, 0, 0
            for match in re.finditer(_MENTION, text):
                start = match.start(match.lastindex or 0)
                line += text.count("\n", position, start)
                line_start, position = text.rfind("\n", position, start) + 1 or line_start, start
                name = re.sub(r"\\|::|\$", ".", match[match.lastindex or 0]).strip(".")
                names.setdefault(name, Location(file, line, start - line_start + 1))
            self._names[file.id] = names
        return self._names[file.id]


def _edges(resolver: Resolver, name: str, location: Location) -> list[Edge]:
    short_name = name.rpartition(".")[2]
    namesakes = resolver.units.view.symbols_named(short_name) if short_name[:1].isupper() else []
    types = [each for each in namesakes if each.kind in TYPE_KINDS]
    if found := [each for each in types if _has_full_name(resolver, each, name)]:
        # Apex, which Salesforce's metadata names, has only short names.
        is_certain = "." in name or location.file.path.endswith("-meta.xml")
    else:
        found, is_certain = [each for each in types if each.parent < 0 and "." not in name], False
    reason = Reason.NONE if is_certain else Reason.SHORT_NAME
    return [Edge.at(location, each, EdgeKind.WIRING, reason) for each in found]


def _has_full_name(resolver: Resolver, symbol: Symbol, name: str) -> bool:
    """Whether `name` is the type's namespace and name, or where there are no namespaces, ends its path."""
    decl = resolver.units.decl_of(symbol)
    if decl is None:
        return False
    if decl.unit.spec.modules.namespaces:
        return decl.full_name == name
    module = symbol.path.rpartition(".")[0].replace("/", ".")
    return f".{module}.{symbol.qualified}".endswith(f".{name}")
