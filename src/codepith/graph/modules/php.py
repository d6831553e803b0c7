"""PHP: names are found by namespace. An included path often follows `__DIR__`, and so starts with a slash."""

from codepith.graph.modules.lookup import Found, ModuleLookup


class Lookup(ModuleLookup):
    def search(self, spelling: str, importer: str) -> Found:
        return super().search(spelling.lstrip("/"), importer)
