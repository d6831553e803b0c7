"""How a language declares and names things: the `[edits]` table of its spec."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from codepith.syntax.spec import spec_of


class Habits(NamedTuple):
    one_per_name: bool = False  # There are no overloads.
    kept_prefix: str = ""  # A regex for what stays before a declaration, as a decorator does.
    directive: str = ""  # A regex for the start of a comment that the compiler reads.
    # Nodes that come before all declarations. Only one may be of the first type.
    preamble: Sequence[str] = ()
    once_only: Sequence[str] = ()  # Top-level nodes whose text may not be repeated.
    comma_lists: Sequence[str] = ()  # Nodes whose items need commas, even if there is just one so far.
    numbered_lists: Sequence[str] = ()  # Nodes whose items, given no value, count on from the one above.
    first_number: str = ""  # The value of a first item that has none, if code can rely on it.
    counter: str = ""  # Such items instead repeat the value above, in which this word is their position.
    reserved: str = ""  # Keywords that the grammar would take as names.
    export_list: str = ""  # The variable whose strings name what a module exports.
    interpolation: str = ""  # A regex for NAME as code in a string, where the grammar sees only text.
    hidden_in_folder: str = ""  # These three are regexes for the start of a name that makes it private.
    hidden_in_type: str = ""
    hidden_from_star: str = ""  # Unless `export_list` names it.
    structural_type: str = ""  # A regex for the signature of a type that others fit without naming it.
    stub: Mapping[str, str] = MappingProxyType({})  # By a file's ending, that of the file with its types.
    shares_names_in_folder: bool = False  # Files of one folder see each other without imports.
    package_line: str = ""  # A regex. Namesakes in one package of one folder are meant for different builds.
    hooks: str = ""  # A regex for the methods that the standard library calls by name.
    may_implement: str = ""  # A regex for the signature of a method that can serve an interface unmarked.
    preprocessed: bool = False  # By C's preprocessor, whose `##` joins words into a name.
    trait_block: str = ""  # A regex for the signature of a block whose every method is asked for by a trait.
    macro_input: str = ""  # The node of words that a macro may put anywhere.
    entry_points: str = ""  # Functions that the language calls by name.
    names_file_after_type: bool = False


@cache
def habits_of(language: str) -> Habits:
    """Temporary alias: use `spec_of`."""
    spec = spec_of(language)
    return Habits(
        one_per_name=spec.edits.one_per_name,
        kept_prefix=spec.edits.kept_prefix,
        directive=spec.edits.directive,
        preamble=spec.edits.preamble,
        once_only=spec.edits.once_only,
        comma_lists=spec.edits.comma_lists,
        numbered_lists=spec.edits.numbered_lists,
        first_number=spec.edits.first_number,
        counter=spec.edits.counter,
        reserved=" ".join(spec.edits.reserved),
        interpolation=spec.edits.interpolation,
        preprocessed=spec.edits.preprocessed,
        macro_input=spec.edits.macro_input,
        export_list=spec.modules.export_list,
        stub=spec.modules.stubs,
        shares_names_in_folder=spec.modules.folder_is_package,
        package_line=spec.modules.package_line,
        names_file_after_type=spec.modules.file_named_after_type,
        hidden_in_folder=spec.visibility.folder_private,
        hidden_in_type=spec.visibility.type_private,
        hidden_from_star=spec.visibility.module_private,
        structural_type=spec.types.structural_signature,
        hooks=spec.methods.hooks,
        may_implement=spec.methods.may_implement,
        trait_block=spec.methods.trait_block,
        entry_points=" ".join(spec.methods.entry_points),
    )
