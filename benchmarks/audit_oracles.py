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
_HEADINGS = "chapter section subsection subsubsection"
# Functions, methods and types, then the headings of files without code.
CTAGS_KINDS = frozenset(
    f"function func method singletonMethod methodSpec prototype implementation {_TYPES} {_HEADINGS}".split()
)
_SQL_KINDS = frozenset({"table", "view", "procedure", "trigger", "package"})
_CTAGS_FUNCTIONS = frozenset({"function", "func", "method", "singletonMethod"})
# What ctags is known to misread, by "kind name<tab>source line". Nothing here looks at our own symbols.
_MACRO_CALL = r"^(?:prototype|function|method|class) (?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|offsetof)\t"
_MISREAD = {
    "c": _MACRO_CALL,
    "cpp": _MACRO_CALL,
    # It names a block type or NS_ENUM by its last word, and takes `@protocol A;` for a definition.
    "objc": _MACRO_CALL + r"|^typedef \w+\t(?:.*\(\^|\s*\};)|\t@protocol [\w, ]+;",
    "csharp": r"^(?:class|struct|interface) (\w+)\t.*\bwhere \1\b",  # A constraint, taken for the type's name.
    "kotlin": r"\t.*\bfun `",  # It prints stray memory for a name in backticks.
    "rust": r"^implementation \w+\t.* for [(\[]",  # A tuple or array, named by its last word.
}
CTAGS_LANGUAGES = {
    "apex": "Java",
    "bash": "Sh",
    "c": "C",
    "cpp": "C++",
    "csharp": "C#",
    "elixir": "Elixir",
    "go": "Go",
    "java": "Java",
    "kotlin": "Kotlin",
    "objc": "ObjectiveC",
    "php": "PHP",
    "powershell": "PowerShell",
    "rst": "ReStructuredText",
    "ruby": "Ruby",
    "rust": "Rust",
    "sql": "SQL",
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
    tags = [json.loads(line) for line in output.stdout.splitlines()]
    functions = {
        (tag["path"], *_scope(tag), tag["name"]) for tag in tags if tag.get("kind") in _CTAGS_FUNCTIONS
    }
    bodies = {(tag["path"], tag["name"]) for tag in tags if tag.get("kind") in ("struct", "union", "enum")}
    lines = {path: text.decode().split("\n") for path, text in texts.items()}
    kinds = CTAGS_KINDS | _SQL_KINDS if language == "sql" else CTAGS_KINDS
    for tag in tags:
        if tag.get("kind") not in kinds or tag["name"].startswith(("__anon", "<lambda>", "<anonymous")):
            continue
        path, scope = paths[int(tag["path"])], (tag["path"], *_scope(tag))
        is_local = tag.get("scopeKind") in _CTAGS_FUNCTIONS or any(
            scope[:length] in functions for length in range(2, len(scope))
        )
        if tag["kind"] == "typedef" and (tag["path"], tag["name"]) in bodies:
            continue  # `typedef struct A {…} A` is one declaration.
        source = "".join(lines[path][tag["line"] - 1 : tag["line"]])
        if not re.search(_MISREAD.get(language, "$^"), f"{tag['kind']} {tag['name']}\t{source}"):
            name = tag["name"].partition(":")[0] if language == "objc" else tag["name"]
            name = name.rpartition(".")[2] if language == "csharp" else name
            listing[path].append(Declared(name, tag["line"], tag["kind"], is_local))
    return listing


def _scope(tag: Mapping[str, str]) -> list[str]:
    return re.split(r"::|\.", tag["scope"]) if "scope" in tag else []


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


def by_cells(texts: Texts) -> Listing:
    """`ast` on each code cell of a notebook, at the lines that the cell has in the JSON text."""
    listing: Listing = {}
    for path, text in texts.items():
        lines = text.split(b"\n")
        starts = [number for number, line in enumerate(lines, 1) if line.startswith(b'   "source": [')]
        cells = json.loads(text)["cells"]
        if len(starts) == len(cells):  # It is laid out as Jupyter saves it.
            listing[path] = []
            for start, cell in zip(starts, cells, strict=True):
                code = "\n" * start + re.sub(r"(?m)^( *)[%!](?=[\w%]).*", r"\1pass", "".join(cell["source"]))
                if cell["cell_type"] == "code" and not "".join(cell["source"]).startswith("%%writefile"):
                    listing[path] += by_ast({path: code.encode()}).get(path, [])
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
