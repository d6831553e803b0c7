"""Module lookup: from an import's spelling to files.

In `shop/checkout.py`, `from .cart import Cart` asks `find(".cart", "shop/checkout.py")`, and Python's lookup
answers `Found(paths=["shop/cart.py"])`. `LIBRARY` says that the module is proved to lie outside the project. With no
proof either way the answer is `UNFOUND`, or a guess, and what is imported from it is unknown.

A family of languages that needs it has a module here, named as the family, with a class `Lookup`. The others get
`ModuleLookup`, which is enough where names are found by namespace or an import is simply a path.
"""

import importlib.util
from functools import cache

from codepith.graph.modules.folders import FolderLookup
from codepith.graph.modules.lookup import ModuleLookup
from codepith.syntax.spec import spec_of


@cache
def lookup_for(family: str) -> type[ModuleLookup]:
    name = f"{__name__}.{family}"
    if not family.isidentifier() or importlib.util.find_spec(name) is None:
        return FolderLookup if spec_of(family).modules.folder_namespaces else ModuleLookup
    lookup: type[ModuleLookup] = importlib.import_module(name).Lookup
    return lookup
