"""For a language in which a module is a folder, whose files share their names."""

from codepith.graph.modules.lookup import ModuleLookup


class FolderLookup(ModuleLookup):
    def namespace_of(self, path: str, package: str) -> str:
        return "/" + path.rpartition("/")[0]
