"""From a specifier to a source file, in the compiler's order. What only a bundler would find comes last."""

import posixpath
import re
from collections.abc import Hashable, Iterable, Iterator

from codepith.graph.modules.javascript.packages import MANIFEST, Packages, split_specifier
from codepith.graph.modules.javascript.settings import JsonFiles, exported, strings, targets
from codepith.graph.modules.javascript.tsconfig import Configs
from codepith.graph.modules.lookup import UNFOUND, Found, ModuleLookup, Tree, ancestors, joined

# In the compiler's order, except that declarations come last: they say less than the code that they describe.
_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte")
# An import names the compiled file. These are the files that it can stand for.
_SOURCES = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx", ".ts", ".jsx", ".js", ".d.ts"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_PLATFORMS = ("", ".ios", ".android", ".native", ".web")  # React Native chooses among these when it builds.
_SCRIPT_ENDING = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
_DECLARATIONS_ENDING = re.compile(r"\.d\.[cm]?ts$")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:dist|build|lib|out|es|esm|cjs)/(?:(?:esm?|cjs|types|src)/)?")
_BUNDLER_CONFIG = re.compile(r"(vite|vitest|webpack|vue|craco|svelte|nuxt)\.config\.[cm]?[jt]s")
# By the config's first word: the aliases that a framework sets by itself, and the folders that each may mean.
_FRAMEWORK_ALIASES: dict[str, dict[str, tuple[str, ...]]] = {
    "svelte": {"$lib": ("src/lib",)},
    "vue": {"@": ("src",)},
    "nuxt": {"@": ("app", "."), "~": ("app", "."), "@@": (".",), "~~": (".",)},
}


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._json = JsonFiles(tree)
        self._packages = Packages(tree, self._json)
        self._configs = Configs(tree, self._json, self._packages)

    def viewpoint(self, spelling: str, importer: str) -> Hashable:
        configs = () if spelling.startswith(".") else self._configs.of(importer)
        return posixpath.dirname(importer), _is_compiled(importer), configs

    def search(self, spelling: str, importer: str) -> Found:
        specifier = spelling.partition("?")[0]
        if specifier.startswith("."):
            paths = self._first(self._relative(specifier, importer), importer)
            return Found(paths) if paths else UNFOUND
        mapped = (self._first(config.mapped(specifier), importer) for config in self._configs.of(importer))
        if paths := list(dict.fromkeys(path for each in mapped for path in each)):
            return Found(paths)
        for manifest in self._packages.above(importer)[:1] if specifier.startswith("#") else ():
            published = targets(self._json[manifest].get("imports"), specifier)
            if paths := self._first(self._sources(manifest, published), importer):
                return Found(paths)
        if paths := self._first(self._aliased(specifier, importer), importer):
            return Found(paths)
        name, subpath = split_specifier(specifier)
        package = self._packages.named(name, importer)
        if package == UNFOUND:
            return Found(self._first(_guesses(specifier, importer), importer), is_proved=False)
        for manifest in package.paths:
            paths = self._first(self._entries(manifest, subpath), importer)
            return Found(paths, is_proved=package.is_proved and bool(paths))
        return package

    def has_option(self, option: str, path: str) -> bool:
        """Whether the file is compiled with it."""
        return any(each.has(option) for each in self._configs.of(path))

    def _relative(self, specifier: str, importer: str) -> Iterator[str]:
        base = joined(importer, f"../{specifier}")
        if not specifier.endswith(("/", ".")):
            yield base
        yield f"{base}/"
        for config in self._configs.of(importer):
            yield from config.merged_with(base)

    def _first(self, bases: Iterable[str], importer: str) -> list[str]:
        """The file that the first base with one stands for, or its several alternatives."""
        for base in bases:
            stem, extension = posixpath.splitext(base)
            paths = self._existing(stem, _SOURCES.get(extension, (extension,)))[:1]
            if paths and paths[0] != base and base in self.tree and not _is_compiled(importer):
                paths.append(base)  # Node runs this one, though the compiler checks the other.
            if paths := paths or self._variants(base) or self._main_of(base.strip("/")):
                return paths
        return []

    def _main_of(self, folder: str) -> list[str]:
        if (manifest := joined(folder, MANIFEST)) not in self.tree:
            return self._variants(joined(folder, "index"))
        stems = (_SCRIPT_ENDING.sub("", each) for each in self._entries(manifest, "."))
        found = (self._variants(stem) or self._variants(joined(stem, "index")) for stem in stems)
        return next(filter(None, found), [])

    def _variants(self, stem: str) -> list[str]:
        return [path for platform in _PLATFORMS for path in self._existing(stem + platform, _EXTENSIONS)[:1]]

    def _existing(self, stem: str, extensions: Iterable[str]) -> list[str]:
        return [stem + each for each in extensions if stem + each in self.tree]

    def _entries(self, manifest: str, subpath: str) -> Iterator[str]:
        json = self._json[manifest]
        published = exported(json, subpath)
        if subpath == ".":
            published += strings([json.get(key) for key in ("source", "module", "main", "types")])
        elif not published and json.get("exports"):
            return iter(())  # What `exports` does not list cannot be imported.
        return self._sources(manifest, [*published, subpath if subpath != "." else "index"])

    def _sources(self, manifest: str, published: list[str]) -> Iterator[str]:
        """What a package publishes is often built, so its source is sought too."""
        folder = posixpath.dirname(manifest)
        for target in sorted(published, key=lambda each: bool(_DECLARATIONS_ENDING.search(each))):
            path = joined(folder, target)
            for config in self._configs.in_folder(folder):
                yield from (_SCRIPT_ENDING.sub("", each) for each in config.sources_of(path))
            yield path
            yield _SCRIPT_ENDING.sub("", path)
            yield joined(folder, "src/" + _SCRIPT_ENDING.sub("", _BUILD_FOLDER.sub("", target)))

    def _aliased(self, specifier: str, importer: str) -> Iterator[str]:
        """A bundler's settings are code, which is never run. An alias counts if one line spells out its folder."""
        alias, _, rest = specifier.partition("/")
        for folder in ancestors(importer):
            for path in self.tree.in_folder(folder):
                if config := _BUNDLER_CONFIG.fullmatch(posixpath.basename(path)):
                    line = rf"""(?<![\w@/.$~-])['"]?{re.escape(alias)}['"]?\s*:[^'"\n]*['"]/?([\w./-]+)['"]"""
                    written = re.findall(line, self.tree.read(path).partition("alias")[2])
                    places = written or _FRAMEWORK_ALIASES.get(config[1], {}).get(alias, ())
                    yield from (joined(folder, f"{place}/{rest}") for place in places)


def _guesses(specifier: str, importer: str) -> Iterator[str]:
    """Where an alias that nothing explains is likely to lead: `~/cart` to the nearest `src/cart`."""
    for tail in filter(None, (specifier.lstrip("@~$#/"), specifier.partition("/")[2])):
        for folder in ancestors(importer):
            yield from (joined(folder, top + tail) for top in ("src/", ""))


def _is_compiled(importer: str) -> bool:
    return not importer.endswith((".js", ".mjs", ".cjs"))
