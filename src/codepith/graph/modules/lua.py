"""Lua: `require "a.b"` is `a/b.lua` or `a/b/init.lua`, below some folder of the package path."""

from codepith.graph.modules.lookup import Found, ModuleLookup


class Lookup(ModuleLookup):
    suffixes = (".lua", "/init.lua")

    def search(self, spelling: str, importer: str) -> Found:
        return super().search(spelling.replace(".", "/"), importer)
