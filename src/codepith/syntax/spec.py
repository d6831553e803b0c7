"""The language spec: everything about a language that its queries cannot say.

Each language's `spec.toml` has the keys of `LanguageSpec`, then a table for each idea. The classes below are its
schema and its reference. Go's file has

    [types]
    embedding = true

so `spec_of("go").types.embedding` is true. Had it said `embeding`, reading that table would raise
`SpecError: go/spec.toml: types.embeding is not a key. Did you mean embedding?`

Choosing a file's language reads every spec, so a spec's tables are parsed only on first use.
tests/syntax/test_spec.py validates every spec whole.
"""

import os
import re
from collections.abc import Collection, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, Literal

from codepith.errors import UserError
from codepith.syntax.schema import Regex, SpecError, Table, TextRegex, Words, checked, suggestion

LANGUAGES_FOLDER = os.path.join(os.path.dirname(__file__), "languages")
Strings = tuple[str, ...]
_EMPTY: Mapping[Any, Any] = MappingProxyType({})


class Mask(Table):
    """Text that the grammar cannot read, blanked before parsing. Offsets never move."""

    pattern: TextRegex  # Only its group `mask` is blanked, if it has one.
    replacement: str = ""  # Written over the start of the blank.


class Injection(Table):
    """Code in another language, such as a `<script>` block, parsed in place."""

    pattern: TextRegex  # Its group `code` is parsed.
    language: str
    dialects: Mapping[str, str] = _EMPTY  # Another language for each text of the group `dialect`.
    declares: bool = True  # If not, the code has occurrences but no symbols.


class Parsing(Table):
    """`[parsing]`: how text becomes trees, and how broken code is recovered."""

    masks: tuple[Mask, ...] = ()
    injections: tuple[Injection, ...] = ()  # These add to those of the language that is extended.
    opening_tag: str = ""  # What must precede a block for it to parse alone: `<?php`.
    placeholder: str = ""  # Two characters that stand in for a broken block.
    # By kind, a regex with a group `name`, for a declaration that is too broken to parse.
    openings: Mapping[Literal["function", "class"], TextRegex] = _EMPTY


class Symbols(Table):
    """`[symbols]`: how the matches of `definitions.scm` become symbols."""

    # How deep a pattern may start. No real declaration lies deeper, and a query's cost grows with its square.
    depth: int = 150
    # Below this, the query goes on only in `@deeper` nodes, and so skips function bodies.
    step_depth: int = 0
    terminators: str = ""  # Characters, such as ";", that join a span when they directly follow it.
    constant_names: Regex = ""  # A variable whose whole name matches is a constant.
    first_value_only: bool = False  # Assigning to a name again does not define it again.
    component: bool = False  # The whole file is a symbol too, with the file's name.
    # For prose. It has the groups `marks` and `name`, or `title`, `below` and perhaps `above`.
    headings: TextRegex = ""
    heading_rules: str = ""  # The underlines by rank. Without this, they rank in the order they appear.
    heading_ends: TextRegex = ""  # For speed, `headings` is tried only on the two lines above these matches.


class Nodes(Table):
    """`[nodes]`: types of the grammar's nodes. A pattern costs a match at each node; these cost nothing."""

    wrappers: Strings = ()  # A span grows to cover these, while they hold no other declaration.
    declarator: str = ""  # A bound name lies down this field, as in C's `*name[3]`.
    name: str = ""  # The `@object` or `@callee` of a plain member or call is a `@name` if of this type.
    label: str = ""  # Where a type is called, such an argument starts with a `@label`.
    literals: Strings = ()
    nulls: Strings = ()


class Tests(Table):
    """`[tests]`: what is a test."""

    files: Regex = ""  # Searched in the path. Folders such as `tests/` count in every language.
    names: Regex = ""  # In a test file, a function whose name starts with a match.
    attributes: TextRegex = ""  # In any file, a function with a matching attribute.
    titles: Regex = ""  # A test so named is a call with a title, as `describe(Cart)`, and declares no name.


class Spelling(Table):
    """Another name by which a definition is used, as Java's `setTotal` is for Kotlin's `total`."""

    name: Regex  # For the definition's whole name, with one group.
    # `{rest}` is that group. `{Rest}` and `{lower}` have its first letter in upper or lower case.
    # `{kebab}` is `my-button` for `MyButton`.
    written: str
    kind: Literal["class", "method", "field"] | None = None  # Of the definition.
    role: Literal["type", "read", "write"] | None = None  # Of the occurrence.
    language: str = ""  # Of the files that use it, if that is another.
    # It exists only if the definition's file matches this, and only where the code declares nothing so named.
    generated_by: TextRegex = ""
    follows: Regex = ""  # The grammar does not read it as a name. It is sought in the text, after this.

    def of(self, name: str, kind: str) -> str:
        """How a definition is written by this rule, or "" if the rule is not for it."""
        match = re.fullmatch(self.name, name)
        if match is None or self.kind not in (None, kind):
            return ""
        first, tail = match[1][0], match[1][1:]
        kebab = re.sub(r"\B(?=[A-Z])", "-", match[1]).lower()
        return self.written.format(
            rest=match[1], Rest=first.upper() + tail, lower=first.lower() + tail, kebab=kebab
        )


class Scopes(Table):
    """`[scopes]`: what a bare name can refer to."""

    # Where a type's members are in scope: nowhere, in its body but outside its methods, or in all of it.
    members_in_scope: Literal["none", "class_body", "all"] = "none"
    implicit_receivers: bool = False  # A bare name can be a member of a receiver that nothing names.
    implicit_names: Regex = ""  # Such a value that nothing declares is unknown, not external.
    separate_types: bool = False  # A variable never shadows a type.
    variable_paths: bool = False  # Except in lower case: an import or a type can start at a variable.
    separate_calls: bool = False  # A variable and a method can share a name.
    shadowing_locals: Literal["none", "functions", "all"] = "none"  # The locals that shadow a method even so.
    ignores_case: bool = False
    global_macros: bool = False  # A macro is in scope without an import.
    self_names: Strings = ()  # An untyped parameter of a method that stands for the instance.
    class_names: Strings = ()  # The same for the type.
    interpolated: TextRegex = ""  # Its group is a name inside a `@template` string.
    # What directly precedes the text of a string that is read as a name, such as `getattr(cart, "`.
    name_strings: Regex = ""
    code_in_comments: Regex = (
        ""  # The parts of comments and docstrings that a compiler or a test runner reads.
    )
    # Over another language's string: it is a query in this one. A table is named only after `query_lead`.
    query: Regex = ""
    query_lead: Regex = ""
    spellings: tuple[Spelling, ...] = ()


class Modules(Table):
    """`[modules]`: how names pass between files."""

    # Top-level names live in packages or namespaces that span files. With none declared, that is the project.
    namespaces: bool = False
    folder_namespaces: bool = False  # Each folder is one, though no file declares it.
    outer_namespaces: bool = False  # Code in `a.b` also sees the names of `a`.
    relative_namespaces: bool = False  # In `a`, a name `b` that nothing declares is the namespace `a.b`.
    # An unresolved name may be a namespace's, by argument-dependent lookup or since that namespace is inline.
    loose_namespaces: bool = False
    # "ordered": a glob import shadows those before it. "unordered": it holds in all of its block, and shadows
    # no other there. "weak": it shadows nothing, and only adds to the names in scope.
    glob_imports: Literal["ordered", "unordered", "weak"] = "ordered"
    shared_import_word: str = ""  # A name that every file with an `@import.shared` uses.
    explicit_exports: bool = False  # Other files see only what is captured as `@export`.
    export_list: str = ""  # The variable whose strings name what a module exports.
    file_class: str = ""  # To other languages, top-level names are members of a class with this suffix.
    stubs: Mapping[str, str] = _EMPTY  # By a file's ending, that of the file with its types.
    folder_is_package: bool = False  # Files of one folder see each other without imports.
    package_line: TextRegex = ""  # Namesakes in one package of one folder are meant for different builds.
    file_is_type: bool = False  # A file has instances, whose members are its top-level names.
    file_named_after_type: bool = False
    loads_file: Regex = (
        ""  # A line that loads a file by its path. Such a file need not be, and does not move.
    )
    file_named_after_module: bool = False  # `mod util;` is `util.rs`, and its submodules are in `util/`.


class Visibility(Table):
    """`[visibility]`: what makes a definition private."""

    private: Regex = ""  # Over the signature. It cannot be overridden, or seen elsewhere.
    # Over the start of the name: it is private to its folder, to its type, or left out of a glob import.
    folder_private: Regex = ""
    type_private: Regex = ""
    module_private: Regex = ""  # Unless `modules.export_list` names it.


class Types(Table):
    """`[types]`: what members a type has, and what its subtypes are."""

    static: bool = False  # A type has only the members that are declared.
    undeclared_members: bool = False  # Even so it can gain some, as by `Deref` or `operator->`.
    names_itself: bool = False  # A type is a member of itself, as in `using Base::Base`.
    capitalised_members: bool = False  # So an unresolved `Name` need not be a type.
    structural: bool = False  # A type implements any interface whose methods it has.
    structural_signature: Regex = ""  # Of a type that others fit without naming it.
    embedding: bool = False  # A base's members are promoted, but a call on it never reaches the outer type.
    # From where other files can add members to a type.
    extensible: Literal["package", "project"] | None = None
    blanket_impls: bool = False  # An interface can be given to an external type, or to all types.
    # Types of one full name are one: partial, reopened or forward-declared.
    merged_declarations: bool = False
    tables: bool = False  # A variable on which functions are defined is a type, and its own instance.
    assignments_narrow: bool = False  # What is assigned to a typed variable says more than its type.
    field_prefix: str = ""  # A method with no body returns the field of this prefix and its name.


class Methods(Table):
    """`[methods]`: overloading, overriding, and the methods that the language itself calls."""

    # Which inherited namesakes a method hides. "hide": all. "by_arity": those that take as many arguments.
    # "inherit": those with the same parameters, but calls are not told apart, so each is a possible target.
    overloads: Literal["hide", "by_arity", "inherit"] = "hide"
    override_marker: Regex = ""  # A method whose signature lacks it overrides no method of a base class.
    may_implement: Regex = ""  # The signature of a method that can serve an interface unmarked.
    trait_block: Regex = ""  # The signature of a block whose every method is asked for by a trait.
    constructors: Strings = ()  # A method named as its type is always one.
    instantiators: Strings = ()  # Members of any type that make an instance, such as Ruby's `new`.
    call: str = ""  # What calling an instance runs.
    enter: Strings = ()
    index: Strings = ()
    iterate: Strings = ()
    hooks: Regex = ""  # The methods that the standard library calls by name.
    callback: Regex = ""  # Over a function's whole text: a library calls it by name.
    entry_points: Strings = ()  # The functions that the language calls by name.


class Library(Table):
    """`[library]`: what is known of names that the project does not declare."""

    literal_type: str = ""  # The type of every `@literal`, for the members that the project adds to it.
    transparent_types: Strings = ()  # They stand for their first argument, as `Optional[T]` does.
    unions: Strings = ()  # They stand for any of their arguments.
    mapped_types: Regex = ""  # They may have the members of their arguments.
    unknown_types: Strings = ()  # They say nothing about a value.
    structural_bases: Strings = ()  # A type with such a base is implemented by any that has its members.
    enum_bases: Strings = ()  # They make a type's variables instances of it.
    empty_bases: Strings = ()  # They add no members.
    global_objects: Strings = ()  # Values whose members can hold anything.
    factories: Strings = ()  # Functions that give an external instance, as a constructor does.
    external_results: bool = False  # Every external function does.
    iterates_keys: bool = False  # A loop over a map gives its keys, not its pairs.
    # Functions that give "super", or for their first argument: its "type", a "cast" to it, or the "same".
    special_calls: Mapping[Literal["super", "type", "cast", "same"], Strings] = _EMPTY


class Calls(Table):
    """`[calls]`: how arguments are passed. By default they are counted, as in Java."""

    bare_calls: bool = False  # Naming a method calls it.
    # "named": any parameter can be passed by name. "apart": pairs that no keyword parameter takes make one argument.
    keywords: Literal["named", "apart"] | None = None
    receiver_first: bool = False  # A method's first parameter is its receiver, whatever its name.
    static: Regex = ""  # These two are over a definition's decorators and name.
    always_bound: Regex = ""
    getter: Regex = ""  # So are these two. They mark a method that stands for a property.
    setter: Regex = ""
    abstract: Regex = ""  # Over a method's whole text: every concrete subtype must have its own.
    secondary: Regex = ""  # The signature of a constructor that leaves the default one in place.
    plain_decorators: Regex = ""  # Any other decorator may change what a call has to pass.
    statics_apart: bool = False  # A static member cannot be reached through an instance.
    lenient: bool = False  # Too few or too many arguments are no error.
    extra_arguments: bool = False  # Too many are none.
    callbacks_vary: bool = False  # An implementation may take fewer parameters than it is given.
    inherits_defaults: bool = False  # An override has its base's default values.
    empty_is_unknown: bool = False  # `f()` declares nothing about parameters.
    counted_results: bool = False  # A call that takes any of a function's results must take them all.
    record: Regex = ""  # Over a type's decorators and name: its fields are its constructor's parameters.


class Checks(Table):
    """`[checks]`: what can be proved wrong in new code. By default, only a name that has lost its import."""

    judged_names: Regex = ""  # These, whole, must be defined or imported, or else be among the next.
    builtins: Regex = ""
    no_other_globals: bool = False  # Otherwise a name that is none of these may still come from the platform.
    builtin_members: Regex = ""  # What any module or object has.
    open_module: Regex = ""  # Over a file's text: it may have names that it does not declare.
    open_type: Regex = ""  # The same for the types of a file.
    module_separator: Literal[".", "/"] | None = None  # Between the folders of an import's spelling.
    type_only_imports: Regex = ""  # The parts of a file's text whose imports are not there at run time.
    unused_imports: Literal["ignored", "warning", "error"] = "ignored"
    implicit_imports: Regex = ""  # Over "path: line" of an import: it has a use although nothing names it.


class Edits(Table):
    """`[edits]`: what an edit must keep or check."""

    one_per_name: bool = False  # A second declaration of a name is a mistake.
    kept_prefix: TextRegex = ""  # What stays before a declaration, as a decorator does.
    directive: Regex = ""  # The start of a comment that the compiler reads.
    preamble: Strings = ()  # Nodes that come before all declarations. Only one may be of the first type.
    once_only: Strings = ()  # Top-level nodes whose text may not be repeated.
    comma_lists: Strings = ()  # Nodes whose items need commas, even if there is just one so far.
    numbered_lists: Strings = ()  # Nodes whose items, given no value, count on from the one above.
    first_number: str = ""  # The value of a first item that has none, if code can rely on it.
    counter: str = ""  # Such items instead repeat the value above, in which this word is their position.
    reserved: Words = frozenset()  # Keywords that the grammar would take as names.
    hyphens: bool = False  # A name may hold them.
    interpolation: Regex = ""  # NAME as code in a string, where the grammar sees only text.
    preprocessed: bool = False  # By C's preprocessor, whose `##` joins words into a name.
    object_literal: str = ""  # The node of `{ total: 1 }`. Its items need commas too.
    named_argument: str = ""  # The node whose first word is the label of an argument.
    tags: Strings = ()  # Nodes in which a name in lower case is an HTML element.
    registry: Regex = ""  # What precedes a shorthand whose key is the name of a tag, and so follows a rename.
    macro_input: str = ""  # The node of words that a macro may put anywhere.


class Sniff(Table):
    """A claim on an extension that several languages share, for files whose start matches."""

    pattern: TextRegex
    order: int = 0  # The lowest is tried first, and the extension's owner last.


class LanguageSpec(Table):
    """The contents of one `spec.toml`."""

    name: str  # That of its folder.
    extends: str = ""  # A language whose keys are the defaults, apart from those that claim files.
    family: str  # Names resolve only within a family. The default is the language's name.
    grammar: str = ""  # `module`, or `module:function`. A language of only headings or injections has none.
    is_code: bool = True  # False for prose, data and style sheets.
    line_comments: Strings = ()
    block_comments: tuple[tuple[str, str], ...] = ()

    # These claim files.
    aliases: Strings = ()
    includes: Strings = ()  # Dialects that a filter by this language takes in.
    extensions: Strings = ()
    filenames: Strings = ()
    interpreters: Strings = ()  # The programs of shebang lines, without version digits.
    sniff: Mapping[str, Sniff] = _EMPTY  # By extension.

    parsing: Parsing
    symbols: Symbols
    nodes: Nodes
    tests: Tests
    scopes: Scopes
    modules: Modules
    visibility: Visibility
    types: Types
    methods: Methods
    library: Library
    calls: Calls
    checks: Checks
    edits: Edits

    def _read(self, key: str, default: object) -> object:
        if key in TABLES:
            return checked(_tables(self.name).get(key, {}), TABLES[key], f"{self.name}/spec.toml: {key}")
        if key in _INHERITED and self.extends:
            default = getattr(spec_of(self.extends), key)
        elif key == "family":
            default = self.name
        return super()._read(key, default)

    def _known_keys(self) -> Collection[str]:
        nested = (f"{name}.{key}" for name, table in TABLES.items() for key in table.__annotations__)
        return [*super()._known_keys(), *nested]


TABLES = {key: kind for key, kind in LanguageSpec.__annotations__.items() if kind in Table.__subclasses__()}
_INHERITED = ("family", "grammar", "is_code", "line_comments", "block_comments")


@cache
def language_names() -> tuple[str, ...]:
    names = sorted(os.listdir(LANGUAGES_FOLDER))
    return tuple(name for name in names if os.path.isfile(os.path.join(LANGUAGES_FOLDER, name, "spec.toml")))


@cache
def spec_of(language: str) -> LanguageSpec:
    """The spec of the language with exactly this name. Plain text, "", has every default."""
    if language and language not in language_names():
        raise UserError(f"There is no language named {language!r}.")
    given, place = _parse(language, _halves(language)[0]), f"{language}/spec.toml: "
    if misplaced := given.keys() & TABLES:
        raise SpecError(f"{place}{min(misplaced)} must be written as a [table], after the other keys.")
    spec = LanguageSpec({**given, "name": language}, place)
    if spec.extends and spec.extends not in language_names():
        raise SpecError(f"{place}extends names no language.{suggestion(spec.extends, language_names())}")
    return spec


@cache
def _halves(language: str) -> tuple[str, str]:
    """A spec's text, cut before its first table."""
    if not language:
        return "", ""
    with open(os.path.join(LANGUAGES_FOLDER, language, "spec.toml"), encoding="utf-8") as file:
        keys, bracket, tables = f"\n{file.read()}".partition("\n[")
    return keys[1:], "\n" * keys.count("\n") + bracket[1:] + tables  # Errors keep their line numbers.


def _parse(language: str, text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SpecError(f"{language}/spec.toml: {error}") from None


@cache
def _tables(language: str) -> dict[str, dict[str, Any]]:
    """A spec's unchecked tables, laid key by key over those of the language that it extends."""
    extends = spec_of(language).extends
    tables = dict(_tables(extends)) if extends else {}
    for name, table in _parse(language, _halves(language)[1]).items():
        if name not in TABLES or not isinstance(table, dict):
            raise SpecError(f"{language}/spec.toml: [{name}] is not a table.{suggestion(name, TABLES)}")
        inherited = tables.get(name, {})
        tables[name] = inherited | table
        if "injections" in inherited and "injections" in table:
            tables[name]["injections"] = [*inherited["injections"], *table["injections"]]
    return tables
