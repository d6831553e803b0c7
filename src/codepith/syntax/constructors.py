"""Which symbols are constructors. The name says so, and therefore no file has to be parsed."""

from codepith.model import Kind, Symbol
from codepith.syntax.spec import spec_of


def is_constructor(symbol: Symbol) -> bool:
    """Python's `Cart.__init__` and Java's `Cart.Cart` are. Go's `Error.Error` is not."""
    spec = spec_of(symbol.file.language)
    type_name = symbol.qualified.rpartition(".")[0].rpartition(".")[2]
    is_named_as_type = symbol.name == type_name and spec.scopes.members_in_scope == "all"
    return symbol.kind == Kind.METHOD and (is_named_as_type or symbol.name in spec.methods.constructors)
