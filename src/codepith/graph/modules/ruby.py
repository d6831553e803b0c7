"""Ruby: `require_relative` starts beside the file, and `require` in a folder such as `lib`."""

from codepith.graph.modules.lookup import LIBRARY, UNFOUND, Found, ModuleLookup, ancestors, joined, nearest

_LOAD_PATHS = ("lib", "test", "spec")


class Lookup(ModuleLookup):
    def search(self, spelling: str, importer: str) -> Found:
        relative = spelling.removesuffix(".rb") + ".rb"
        if spelling.startswith("."):
            path = joined(importer, f"../{relative}")
            return Found((path,)) if path in self.tree else UNFOUND
        # The spelling does not say which call it came from, so both places are tried.
        on_path = [
            joined(folder, f"{name}/{relative}") for folder in ancestors(importer) for name in _LOAD_PATHS
        ]
        for path in (joined(importer, f"../{relative}"), *on_path):
            if path in self.tree and path != importer:
                return Found((path,))
        gems = [
            path for path in self.tree.named(relative.rpartition("/")[2]) if path.endswith(f"/lib/{relative}")
        ]
        return Found((nearest(gems, importer),)) if gems else LIBRARY
