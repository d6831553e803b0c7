"""Swift: all modules share one namespace here, and a name can be qualified by its module, a package's target."""

from functools import cached_property

from codepith.graph.modules.lookup import LIBRARY, Found, ModuleLookup


class Lookup(ModuleLookup):
    def ambient(self, name: str, importer: str) -> Found:
        return Found(namespace="") if name in self._targets else LIBRARY

    @cached_property
    def _targets(self) -> set[str]:
        parts = (f"/{folder}".rpartition("/") for folder in self.tree.folders)
        return {name for parent, _, name in parts if parent.endswith("/Sources")}
