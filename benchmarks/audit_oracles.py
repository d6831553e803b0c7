"""Independent tools that list declarations, for `benchmarks.audit`. None of them uses tree-sitter."""

import ast
import json
import re
import subprocess
import tempfile
import tomllib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple


class Declared(NamedTuple):
    name: str
    line: int  # 0 if the tool gives none.
    kind: str
    is_local: bool = False  # Inside a function, by the tool's own account.
    span: Sequence[int] | None = None  # First and last line, from a tool that knows them exactly.


Texts = Mapping[str, bytes]
Listing = dict[str, list[Declared]]  # A file that the tool cannot read is absent.

_TYPES = "class struct union enum interface typedef typealias talias type trait protocol object annotation"
# Functions, methods and types, then the headings of files without code.
CTAGS_KINDS = frozenset(
    f"function func method singletonMethod methodSpec prototype implementation {_TYPES}".split()
    + ["chapter", "section", "subsection", "subsubsection"]
)
_CTAGS_FUNCTIONS = frozenset({"function", "func", "method", "singletonMethod"})
CTAGS_LANGUAGES = {
    "apex": "Java",
    "bash": "Sh",
    "c": "C",
    "cpp": "C++",
    "csharp": "C#",
    "go": "Go",
    "java": "Java",
    "kotlin": "Kotlin",
    "objc": "ObjectiveC",
    "php": "PHP",
    "rst": "ReStructuredText",
    "ruby": "Ruby",
    "rust": "Rust",
}


def by_ctags(texts: Texts, language: str, program: str) -> Listing:
    listing: Listing = {path: [] for path in texts}
    paths = list(texts)
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(paths):
            Path(folder, str(number)).write_bytes(texts[path])
        options = [
            "--options=NONE",
            "--output-format=json",
            "--fields=+nKZ",
            "--extras=-{anonymous}",
            "--sort=no",
        ]
        options += ["--kinds-C=+p", "--kinds-C++=+p", f"--language-force={CTAGS_LANGUAGES[language]}"]
        output = subprocess.run(
            [program, *options, "-f", "-", "-R"], cwd=folder, capture_output=True, check=True
        )
    for line in output.stdout.splitlines():
        tag = json.loads(line)
        if tag.get("kind") in CTAGS_KINDS and not tag["name"].startswith(
            ("__anon", "<lambda>", "<anonymous")
        ):
            is_local = tag.get("scopeKind") in _CTAGS_FUNCTIONS
            listing[paths[int(tag["path"])]].append(Declared(tag["name"], tag["line"], tag["kind"], is_local))
    return listing


def by_ast(texts: Texts) -> Listing:
    listing: Listing = {}
    for path, text in texts.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text.decode())
        except (SyntaxError, ValueError):
            continue
        listing[path] = list(_outside_functions(tree))
    return listing


def _outside_functions(node: ast.AST) -> Iterator[Declared]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            first = child.decorator_list[0].lineno if child.decorator_list else child.lineno
            yield Declared(
                child.name, child.lineno, type(child).__name__, span=(first, child.end_lineno or 0)
            )
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            yield from _outside_functions(child)


def by_typescript(texts: Texts, modules: Path) -> Listing:
    sources = [
        (path, text.decode())
        if re.search(r"\.[cm]?[jt]sx?$", path)
        else ("page.ts", _scripts(text.decode(), path.endswith(".astro")))
        for path, text in texts.items()
    ]
    return _by_node("audit_typescript.cjs", modules, texts, sources)


def by_postcss(texts: Texts, modules: Path) -> Listing:
    return _by_node(
        "audit_postcss.cjs", modules, texts, [(path, text.decode()) for path, text in texts.items()]
    )


def _by_node(script: str, modules: Path, texts: Texts, sources: list[tuple[str, str]]) -> Listing:
    command = ["node", str(Path(__file__).with_name(script)), str(modules.resolve())]
    output = subprocess.run(command, input=json.dumps(sources).encode(), stdout=subprocess.PIPE, check=True)
    rows = json.loads(output.stdout)
    return {
        path: [Declared(*each) for each in found]
        for path, found in zip(texts, rows, strict=True)
        if found is not None
    }


def _scripts(page: str, has_front_matter: bool) -> str:
    """A page's scripts and front matter, each on its true lines."""
    if page.startswith("#!"):
        return page
    code = page[3:].partition("\n---")[0] if has_front_matter and page.startswith("---") else ""

    class Scripts(HTMLParser):
        inside = False

        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            self.inside = tag == "script" and bool(
                re.search("module|script", dict(attrs).get("type") or "script")
            )

        def handle_endtag(self, tag: str) -> None:
            self.inside = False

        def handle_data(self, data: str) -> None:
            nonlocal code
            if self.inside:
                code += "\n" * (self.getpos()[0] - 1 - code.count("\n")) + data

    Scripts().feed(page)
    return code


def by_markdown_it(texts: Texts) -> Listing:
    from markdown_it import MarkdownIt

    listing: Listing = {}
    for path, text in texts.items():
        page = re.sub(r"(?s)\A---\n.*?\n---", lambda matter: "\n" * matter[0].count("\n"), text.decode())
        # MDX tags do not start blocks of raw HTML.
        tokens = MarkdownIt("commonmark", {"html": not path.endswith(".mdx")}).disable("inline").parse(page)
        listing[path] = [
            Declared(re.sub(r"\{#[^}]*\}$", "", title.content), token.map[0] + 1, token.tag)
            for token, title in pairwise(tokens)
            if token.type == "heading_open" and token.level == 0 and token.map and title.content
        ]
    return listing


def by_luac(texts: Texts, program: str) -> Listing:
    """The compiler says where functions start and how they nest. Names are read off those lines."""
    listing: Listing = {}
    for path, text in texts.items():
        output = subprocess.run([program, "-p", "-l", "-"], input=text, capture_output=True, check=False)
        if output.returncode:
            continue
        listing[path], lines, outer_end = [], text.decode().split("\n"), 0
        for first, last in re.findall(rb"(?m)^function <.*:(\d+),(\d+)>", output.stdout):
            if named := re.search(
                r"function\s+[\w.:]*?(\w+)\s*\(|(\w+)\s*=\s*function\b", lines[int(first) - 1]
            ):
                listing[path].append(
                    Declared(named[1] or named[2], int(first), "function", int(first) <= outer_end)
                )
            outer_end = max(outer_end, int(last))
    return listing


def by_loader(texts: Texts, language: str) -> Listing:
    """The top-level keys that `json`, `tomllib` or PyYAML load."""
    import yaml

    listing: Listing = {}
    for path, text in texts.items():
        try:
            if language == "yaml":
                documents = list(yaml.load_all(text, yaml.BaseLoader))
            else:
                documents = [json.loads(text) if language == "json" else tomllib.loads(text.decode())]
        except (ValueError, yaml.YAMLError):
            continue
        listing[path] = [
            Declared(key, 0, "key") for each in documents if isinstance(each, dict) for key in each
        ]
    return listing
