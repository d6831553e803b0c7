"""Bash: a sourced path usually starts with a variable or a command, so its literal ending is sought."""

import re

from codepith.graph.modules.lookup import UNFOUND, Found, ModuleLookup


class Lookup(ModuleLookup):
    suffixes = ("", ".bash")  # Bats' `load` adds the second.

    def search(self, spelling: str, importer: str) -> Found:
        ending = re.sub(r"^.*(?:[)}`]|\$\w+)", "", spelling.replace('"', ""))
        is_computed = ending != spelling
        if not ending or ending.startswith("~") or (ending.startswith("/") and not is_computed):
            return UNFOUND
        return super().search(ending.lstrip("/"), importer)
