"""Packages: whether a name in an import is a library's or that of a `package.json` in the project."""

import posixpath
import re
from functools import cached_property

from codepith.graph.modules.javascript.settings import JsonFiles, matches_any, strings
from codepith.graph.modules.lookup import LIBRARY, UNFOUND, Found, Tree, ancestors, joined, nearest, table

MANIFEST = "package.json"
_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_FOLDER_VERSION = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?/))(.*)")
_PNPM_PACKAGES = re.compile(r"(?m)^packages:(.*(?:\n(?![A-Za-z]).*)*)")
_YAML_WORD = re.compile(r"#.*|([\w.*!@][^\s,'\"\]]*)")
_RUNTIME_PREFIXES = ("node:", "bun:", "npm:", "jsr:", "http:", "https:")
_NODE_MODULES = frozenset({
    "assert", "async_hooks", "buffer", "child_process", "cluster", "console", "constants", "crypto", "dgram",
    "diagnostics_channel", "dns", "domain", "events", "fs", "http", "http2", "https", "inspector", "module",
    "net", "os", "path", "perf_hooks", "process", "punycode", "querystring", "readline", "repl", "stream",
    "string_decoder", "timers", "tls", "trace_events", "tty", "url", "util", "v8", "vm", "wasi",
    "worker_threads", "zlib",
})  # fmt: skip


def split_specifier(specifier: str) -> tuple[str, str]:
    """The package's name and the subpath: `@shop/ui` and `./cart` for `@shop/ui/cart`."""
    steps, length = specifier.split("/"), 2 if specifier.startswith("@") else 1
    return "/".join(steps[:length]), "/".join([".", *steps[length:]])


class Packages:
    def __init__(self, tree: Tree, json: JsonFiles) -> None:
        self._tree, self._json = tree, json
        self._workspaces: dict[str, list[str]] = {}

    def above(self, path: str) -> list[str]:
        """The manifests of the folders around a file, nearest first."""
        return [each for folder in ancestors(path) if (each := joined(folder, MANIFEST)) in self._manifests]

    def named(self, name: str, importer: str) -> Found:
        """The manifest of the package that this file gets under the name."""
        if name.startswith(_RUNTIME_PREFIXES) or name in _NODE_MODULES:
            return LIBRARY
        above, namesakes = self.above(importer), self._by_name.get(name, [])
        if above and above[0] in namesakes:
            return Found(above[:1])
        home, version = next(((each, v) for each in above if (v := self._version(each, name))), ("", ""))
        if linked := _FOLDER_VERSION.match(version):
            return Found((joined(home, f"../{linked[1]}/{MANIFEST}"),))
        if version.startswith("npm:"):
            return LIBRARY
        members = [each for each in namesakes if self._is_linked(each, importer)]
        if members or (namesakes and version.startswith("workspace:")):
            return Found((nearest(members or namesakes, importer),))
        if version and not version.startswith("workspace:"):
            # An example often asks for the published version of the project around it.
            around = [each for each in above if each in namesakes]
            return Found(around[:1], is_proved=not around)
        if namesakes:
            return Found((nearest(namesakes, importer),), is_proved=False)
        return LIBRARY if not version and name in self._installed else UNFOUND

    def _version(self, manifest: str, name: str) -> str:
        json = self._json[manifest]
        return next((each for key in _SECTIONS for each in strings(table(json.get(key)).get(name))), "")

    def _is_linked(self, manifest: str, importer: str) -> bool:
        """Whether a workspace around the importer has the package as a member."""
        member = [posixpath.dirname(manifest)]
        for root in ancestors(importer):
            globs = self._member_globs(root)
            included = [joined(root, each) for each in globs if not each.startswith("!")]
            excluded = [joined(root, each[1:]) for each in globs if each.startswith("!")]
            if member[0] in included or (matches_any(included, member) and not matches_any(excluded, member)):
                return True
        return False

    def _member_globs(self, root: str) -> list[str]:
        if root not in self._workspaces:
            manifest, lerna, pnpm = (joined(root, x) for x in (MANIFEST, "lerna.json", "pnpm-workspace.yaml"))
            listed = self._json[manifest].get("workspaces") if manifest in self._manifests else None
            globs = strings(listed.get("packages") if isinstance(listed, dict) else listed)
            if lerna in self._tree:
                globs += strings(self._json[lerna].get("packages", "packages/*"))
            if pnpm in self._tree and (block := _PNPM_PACKAGES.search(self._tree.read(pnpm))):
                globs += filter(None, _YAML_WORD.findall(block[1]))
            self._workspaces[root] = globs
        return self._workspaces[root]

    @cached_property
    def _manifests(self) -> dict[str, None]:
        # Projects that generate stub manifests ignore them all, the real one too.
        likely = (joined(path, f"../{MANIFEST}") for path in self._tree.named("tsconfig.json"))
        return dict.fromkeys([*self._tree.named(MANIFEST), *(path for path in likely if self._json[path])])

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._manifests:
            if isinstance(name := self._json[path].get("name"), str):
                found.setdefault(name, []).append(path)
        return found

    @cached_property
    def _installed(self) -> set[str]:
        """What any manifest depends on, since installers hoist it to where all can import it."""
        sections = (table(self._json[path].get(key)) for path in self._manifests for key in _SECTIONS)
        return {name.removeprefix("@types/") for section in sections for name in section}
