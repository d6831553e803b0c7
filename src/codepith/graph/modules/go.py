"""Go: a package is a folder, and `go.mod` gives folders their import paths."""

import re
from collections.abc import Collection
from functools import cached_property

from codepith.graph.modules.lookup import Found, ModuleLookup, joined, nearest


class Lookup(ModuleLookup):
    def search(self, spelling: str, importer: str) -> Found:
        folder = self._folder(spelling, importer)
        files = self.tree.in_folder(folder) if folder is not None else ()
        paths = [path for path in files if path.endswith(".go") and not path.endswith("_test.go")]
        return Found(paths, f"/{folder}") if paths else Found()

    def _folder(self, spelling: str, importer: str) -> str | None:
        if spelling.startswith("."):
            return joined(importer, f"../{spelling}")
        steps = spelling.split("/")
        for length in range(len(steps), 0, -1):
            if manifests := self._modules.get("/".join(steps[:length])):
                return joined(nearest(manifests, importer), "/".join(["..", *steps[length:]]))
        if self._modules or len(steps) == 1:
            return None
        # With no go.mod in the tree, the longest ending that is a folder.
        endings = ("/".join(steps[start:]) for start in range(1 if "." in steps[0] else 0, len(steps)))
        return next((each for each in endings if each in self.tree.folders), None)

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.tree.named("go.mod"):
            if match := re.search(r'(?m)^\s*module\s+"?([^\s"]+)', self.tree.read(path)):
                found.setdefault(match[1], []).append(path)
        return found

    def namespace_of(self, path: str, package: str) -> str:
        is_external_test = package.endswith("_test") and path.endswith("_test.go")
        return "/" + path.rpartition("/")[0] + (" test" if is_external_test else "")

    def importing_names(self, path: str) -> Collection[str]:
        """A file depends on the files whose names it uses, not on their whole package."""
        return ()
