"""Reads a definition's name, and the name of its owner, from what was captured."""

import re

from codepith.syntax.symbols.captures import Candidate

MAX_NAME_CHARACTERS = 200
_QUOTES = "\"'`"
_ARGUMENTS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"\s*(?:::|[.:\\])\s*")
# An operator's own name can hold any of the separators and brackets.
_PATH_TOKEN = re.compile(rb"\boperator\b|->|::|[.:\\<>\[\]()]")


def read_name(text: bytes, candidate: Candidate) -> tuple[str, str, int]:
    """The name, its dotted owner if it states one, and the name's offset."""
    captures, rule, start = candidate.captures, candidate.rule, candidate.name_start
    owner = rule.owner
    if "owner" in captures:
        owner = ".".join(_dotted(text[node.start_byte : node.end_byte]) for node in captures["owner"])
    if rule.name:
        return rule.name, owner, start
    if "path" in captures:
        end = captures["path"][0].end_byte
        last = _last_part(text, start, end)
        owner = ".".join(filter(None, (owner, _dotted(text[start:last]))))
        start, written = last, text[last:end]
    elif "name.end" in captures:
        written = text[start : captures["name.end"][-1].end_byte]
    elif len(nodes := captures["name"]) == 1:
        written = text[start : nodes[0].end_byte]
    else:
        written = b"".join(text[node.start_byte : node.end_byte] for node in nodes)
    name = written.decode(errors="replace")
    if rule.strip is None and name.isidentifier():
        return name, owner, start
    whole = name
    if rule.strip:
        name = rule.strip.sub("", name)
    name = " ".join(name.split())
    if len(name) > 1 and name[0] == name[-1] and name[0] in _QUOTES and name[0] not in name[1:-1]:
        name = name[1:-1].strip()
    start += len(whole[: max(0, whole.find(name))].encode())
    return name[:MAX_NAME_CHARACTERS], owner, start


def component_name(path: str) -> str:
    """`PriceTag` for `PriceTag.vue`, `price-tag.vue` and `PriceTag/index.vue`."""
    *folders, filename = path.split("/")
    stem = filename.partition(".")[0] or filename
    stem = folders[-1] if stem == "index" and folders else stem
    return "".join(word[:1].upper() + word[1:] for word in stem.split("-")) if "-" in stem[1:] else stem


def _last_part(text: bytes, start: int, end: int) -> int:
    """Where `bar` starts in `a::Foo<b::T>::bar`."""
    depth = 0
    for token in _PATH_TOKEN.finditer(text, start, end):
        if token[0] == b"operator":
            if not text.startswith((b".", b":"), token.end()):
                break
        elif token[0] in b"<[(":
            depth += 1
        elif token[0] in b">])":
            depth -= 1
        elif depth == 0:
            start = token.end()
    return start


def _dotted(written: bytes) -> str:
    """`*a::Foo<T>` as `a.Foo`."""
    owner = written.decode(errors="replace")
    if owner.isidentifier():
        return owner
    removed = 1
    while removed:
        owner, removed = _ARGUMENTS.subn("", owner)
    return _SEPARATOR.sub(".", " ".join(owner.split())).strip("*&?(). ")
