"""A symbol's family: the declarations that must be renamed together with it."""

import os
import re
from collections.abc import Iterator, Sequence

from codepith.errors import UserError
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.questions.words import Word
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of


def check_renamable(view: IndexView, family: Sequence[Symbol]) -> None:
    symbol, spec = family[0], spec_of(family[0].file.language)
    if symbol.kind in OUTLINE_KINDS:
        raise UserError(
            f"{symbol.qualified} is a {symbol.kind}, whose uses are not tracked. Use replace_symbol."
        )
    if symbol.kind == Kind.COMPONENT:
        raise UserError(f"{symbol.name} has the name of its file. move_symbol renames {symbol.path}.")
    if symbol.kind == Kind.MODULE and re.search(r"\.|::|\\", symbol.name):
        raise UserError(
            f"{symbol.name} is a dotted name, whose uses are not tracked whole. Edit them as text."
        )
    # A C++ member that is defined outside its class is known by its prototype.
    owners = {each: view.symbol(each.file, each.parent) for each in family if each.parent >= 0}
    for member, owner in owners.items() if symbol.kind in CALLABLE_KINDS else ():
        if owner.kind in TYPE_KINDS and _is_named_after(member, owner):
            what = "constructor" if owner.name == symbol.name else "destructor"
            raise UserError(
                f"{symbol.qualified} is a {what}. Rename its class, at {owner.path}:{owner.line}."
            )
    lone_type = rf"\*?(?:\w+\.)?{re.escape(symbol.name)}(?:\[.*\])?(?: [`\"].*)?"
    if symbol.kind == Kind.FIELD and spec.types.embedding and re.fullmatch(lone_type, symbol.signature):
        raise UserError(f"{symbol.qualified} is an embedded field, named after its type. Rename that type.")
    # Java's `@Tag("a")` sets `value`.
    is_implied = symbol.name == "value" and any("@interface" in each.signature for each in owners.values())
    if owners and (
        is_implied
        or symbol.name in spec.methods.constructors
        or re.fullmatch(r"__\w+__|operator\W.*", symbol.name)
    ):
        raise UserError(
            f"The language calls {symbol.qualified} by that name, so a rename would break its uses."
        )


def family_of(view: IndexView, relations: Relations, symbol: Symbol) -> list[Symbol]:
    """Overloads and the whole line of overrides; for a type, its constructors and extension blocks."""
    namesakes: dict[str, list[Symbol]] = {}
    for each in view.symbols_named(symbol.name):
        namesakes.setdefault(each.qualified, []).append(each)
    family, pending = {symbol: None}, [symbol]
    # Both questions answer for any distance, so neither is asked again of its own answers.
    above: set[Symbol] = set()
    below: set[Symbol] = set()
    while pending:
        member = pending.pop()
        upper = [] if member in above else relations.overridden(member)
        lower = [] if member in below else relations.overrides(member)
        above.update(upper)
        below.update(lower)
        variants = _variants(view, member, namesakes.get(member.qualified, []))
        for other in (*relations.declarations(member), *variants, *lower, *upper):
            if other not in family and other.name == symbol.name:
                family[other] = None
                pending.append(other)
    if symbol.kind in TYPE_KINDS and spec_of(symbol.file.language).types.embedding:
        # A struct that embeds the type has a field of its name.
        uses = {edge.location for edge in relations.incoming(symbol) if edge.certain}
        fields = (each for each in view.symbols_named(symbol.name) if each.kind == Kind.FIELD)
        family |= dict.fromkeys(each for each in fields if (each.file, each.line, each.column) in uses)
    for member in list(family):
        if member.kind in TYPE_KINDS or member.kind == Kind.EXTENSION:
            own = (each for each in view.symbols_in(member.file) if each.parent == member.ordinal)
            for constructor in (each for each in own if _is_named_after(each, member)):
                family |= dict.fromkeys([constructor, *relations.declarations(constructor)])
    return [each for each in family if each.name == symbol.name or each.kind in CALLABLE_KINDS]


def _is_named_after(member: Symbol, owner: Symbol) -> bool:
    """A constructor or destructor, as `Cart` or `~Cart`. Go's `Error.Error` is neither."""
    return member.name.removeprefix("~") == owner.name and is_constructor(member._replace(name=owner.name))


def _variants(view: IndexView, symbol: Symbol, namesakes: Sequence[Symbol]) -> Iterator[Symbol]:
    """The same declaration in a stub, as `a.pyi` is to `a.py`, or in a file for another build of its package."""
    if symbol.qualified in spec_of(symbol.file.language).methods.entry_points:
        return  # A package may have many.
    for other in namesakes:
        if (
            _is_stub_of(other.file, symbol.file)
            or _is_stub_of(symbol.file, other.file)
            or _are_platform_variants(view, symbol.file, other.file)
        ):
            yield other


def _are_platform_variants(view: IndexView, one: File, other: File) -> bool:
    """Two files of one package can declare one name only if no build takes both."""
    if one.language != other.language or os.path.dirname(one.path) != os.path.dirname(other.path):
        return False
    pattern = spec_of(one.language).modules.package_line.encode()
    packages = [re.findall(pattern, view.text(each))[:1] for each in (one, other)] if pattern else []
    return bool(packages) and one != other and packages[0] == packages[1]


def _is_stub_of(stub: File, source: File) -> bool:
    stem, ending = os.path.splitext(source.path)
    return (
        ending in (endings := spec_of(source.language).modules.stubs) and stub.path == stem + endings[ending]
    )


def structural_namesakes(view: IndexView, family: Sequence[Symbol]) -> list[Symbol]:
    """Methods that may belong to it: a class can fit a Python protocol or a TypeScript interface without naming it."""
    symbol = family[0]
    owners = (view.symbol(each.file, each.parent) for each in family if each.parent >= 0)
    pattern = spec_of(symbol.file.language).types.structural_signature
    if (
        symbol.kind != Kind.METHOD
        or not pattern
        or not any(re.search(pattern, each.signature) for each in owners)
    ):
        return []
    methods = (each for each in view.symbols_named(symbol.name) if each.kind == Kind.METHOD)
    return [each for each in methods if each not in family and shares_runtime(each.file, symbol.file)]


def shares_runtime(one: File, other: File) -> bool:
    """Whether their languages can use each other's names, as Java and Kotlin do."""
    return spec_of(one.language).family == spec_of(other.language).family


def external_override(
    view: IndexView, relations: Relations, family: Sequence[Symbol], is_unused: bool
) -> Symbol | None:
    """A member that overrides nothing in the project, and that a library seems to ask for."""
    below: set[Symbol] = set()
    for member in (each for each in family if each not in below):
        upper = relations.overridden(member)
        if not upper and _is_asked_for(view, relations, member, is_unused):
            return member
        below.update(relations.overrides(upper[-1] if upper else member))
    return None


def _is_asked_for(view: IndexView, relations: Relations, method: Symbol, is_unused: bool) -> bool:
    """It says that it overrides, or a library calls it by name."""
    spec = spec_of(method.file.language)
    block = view.symbol(method.file, method.parent).signature if method.parent >= 0 else ""
    if spec.methods.trait_block and re.search(spec.methods.trait_block, block):
        return True  # A trait asks for its types and constants too.
    code = view.text(method.file)[method.start : method.end].decode()
    if spec.methods.callback and re.search(spec.methods.callback, code):
        return True
    if method.kind != Kind.METHOD:
        return False
    if re.fullmatch(spec.methods.hooks, method.name) or relations.is_left_to_a_library(method):
        return True
    head = code.partition(method.name)[0]
    upward_call = rf"\b(?:super|base|parent)(?:\([^()]*\))?(?:\.|::){re.escape(method.name)}\b"
    if re.search(r"\b[Oo]verride\b", head) or re.search(upward_call, code):
        return True
    may_implement = bool(
        spec.methods.may_implement and re.search(spec.methods.may_implement, method.signature)
    )
    return (is_unused or may_implement) and relations.has_external_ancestor(method)


def is_defined_elsewhere(view: IndexView, family: Sequence[Symbol]) -> bool:
    """Whether all of it is only declared, as in `declare global`. A library or the build has the real one."""

    def is_ambient(symbol: Symbol) -> bool:
        file, text = symbol.file, view.text(symbol.file)
        if b"declare " not in text:
            return False
        source = SourceFile.of(file.path, file.language, text, file.is_test)
        return Word(source, source.offset_of(symbol.line, symbol.column)).is_ambient

    if all(open_interface(view, [each]) for each in family):
        return True  # No type of the project has the method, so a library's does.
    return all(map(is_ambient, family))


def open_interface(view: IndexView, family: Sequence[Symbol]) -> Symbol | None:
    """An interface that asks for the method, where a library's type can fit one without naming it."""
    for each in family:
        private = spec_of(each.file.language).visibility.folder_private
        if (
            each.parent >= 0
            and spec_of(each.file.language).types.embedding
            and not (private and re.match(private, each.name))
        ):
            owner = view.symbol(each.file, each.parent)
            if owner.kind == Kind.INTERFACE:
                return owner
    return None
