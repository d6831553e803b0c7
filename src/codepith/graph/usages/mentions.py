"""Mentions: what a word is outside code, going by the text round it. None stands for prose.

    {{ cart.total }}      (click)="total()"      a template's expression
    "shop.cart.total"     key: total             a string or setting that is the name, or a path to it
    "the total is due"    <b>total</b>           prose

These rules know no framework, so they cover one that nobody has heard of.
"""

import re
from typing import NamedTuple

from codepith.graph.edges import Reason
from codepith.syntax.spec import LanguageSpec

_REACH = 2000  # An expression or a tag starts at most this many characters before a word in it.
_DOCUMENT = re.compile(
    r"(?i:\.(?:mdx?|markdown|rst|txt|adoc|asciidoc|org|tex|rdoc|pod|po|pot|xlf|xliff|patch|diff|log|[1-9]))$"
    r"|(?:^|/)(?:[A-Z_-]{4,}|codepith-notes\.jsonl)$"  # Exported notes name symbols, and use none.
)
_REFERENCE_PAGE = re.compile(r"(?:^|/)(?:docs?|apidocs?|javadoc)/.*\.(?:html?|js)$")
_TEMPLATE_FOLDER = re.compile(r"(?:^|/)(?:templates?|views|layouts)/")
_TEXT_TEMPLATE = re.compile(r"^(?!(?:.*/)?docs?/)(?:.*\.(?:txt|tex)|(?:.*/)?(?:e?mails?|prompts)/.*)$")
_STYLE_SHEET = (".css", ".scss", ".sass", ".less", ".styl")
_MARKUP = re.compile(r"</[A-Za-z]|/>|<%|\{%|<\?xml")
_EXPRESSIONS = (
    ("{{", "}}"),
    ("{%", "%}"),
    ("<%", "%>"),
    ("${", "}"),
    ("#{", "}"),
    ("<?=", "?>"),
    ("<?php", "?>"),
)
_COMMENTS = (
    ("<!--", "-->"),
    ("{#", "#}"),
    ("<%#", "%>"),
    ("{{/*", "*/"),
    ("@*", "*@"),
    ("<style", "</style"),
)
_QUOTED = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""")
_SEPARATOR = r"(?:[.#@$]|::?|\\{1,2}|->|>-)"
_PATH_BEFORE = re.compile(rf"(?:{_SEPARATOR}[\w$-]+)*[-+:.\\]{{0,2}}")  # Over the text reversed.
_PATH_AFTER = re.compile(rf"(?P<members>(?:{_SEPARATOR}[\w$]+)*)(?:\(\))?")
_ATTRIBUTE = re.compile(r"""([^\s"'<>=]+)\s*=\s*\Z""")
_BINDING = re.compile(r"[(\[*@:#]|on[a-z]{3}|(?:v|x|ng|hx|let|data-bind)\b|(?:th|wire|on|bind|use):")
_OPEN_TAG = re.compile(r"""</?([\w:.-]*)(?:[^<>"']|"[^"]*"|'[^']*')*+\Z""")
_FORMAT_FIELD = re.compile(r"\{\w*(?:\.\w+|\[\w+\])*\.\Z")  # `{cart.total}`
_TYPE_BEFORE, _TYPE_AFTER = (
    re.compile(r"""["']?[\w.]+\[[\w.\[\], |]*\Z"""),
    re.compile(r"""[\w.\[\], |]*\]["']"""),
)
_IN_COMMAND = re.compile(
    r"(?:-X ['\"]?[\w./-]+\.|\bfrom [\w.]+ import (?:\w+, )*)\Z"
)  # For `go build`, `python -c`.
_SENTENCE = re.compile(r"(?:[^\W_]+[,.:]? ){6}")


class Mention(NamedTuple):
    text: str
    start: int
    end: int
    has_members: bool  # What it may name has some, so a path can run through it: `Cart` in "shop.Cart.total".
    floor: int = 0  # Nothing before this offset belongs to it.

    def before(self, reach: int = _REACH) -> str:
        return self.text[max(self.floor, self.start - reach) : self.start]

    @property
    def line_before(self) -> str:
        return self.before(200).rpartition("\n")[2]

    @property
    def line_after(self) -> str:
        return self.text[self.end : self.end + 200].partition("\n")[0]


def is_style_sheet(path: str) -> bool:
    return path.endswith(_STYLE_SHEET)


def is_document(path: str) -> bool:
    return _DOCUMENT.search(path) is not None and not _TEMPLATE_FOLDER.search(path)


def is_generated_page(path: str) -> bool:
    """A page of reference documentation, or its script."""
    return _REFERENCE_PAGE.search(path) is not None and not _TEMPLATE_FOLDER.search(path)


def is_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def is_in_expression(word: Mention) -> bool:
    return _expression(word.before()) is not None


def in_string(word: Mention, spec: LanguageSpec) -> Reason | None:
    """`word.floor` is where the string's text starts."""
    if (opening := _whole_string(word, "")) >= 0:
        lead, pattern = word.text[max(0, opening - _REACH) : opening], spec.scopes.name_strings
        return Reason.NAME_STRING if pattern and re.search(rf"(?:{pattern})\Z", lead) else Reason.STRING
    before = word.before()
    interpolation = spec.edits.interpolation.replace("NAME", r"\w+")
    if interpolation and re.compile(interpolation).match(word.text, word.start - 1):
        return Reason.TEMPLATE
    if before.endswith(".") and _FORMAT_FIELD.search(before[-100:]):
        return Reason.TEMPLATE
    if word.has_members and _TYPE_BEFORE.match(before) and _TYPE_AFTER.match(word.line_after):
        return Reason.STRING
    if _IN_COMMAND.search(before[-100:]):
        return Reason.STRING
    expression = _expression(before)
    if (
        expression is None
        and "<" in before
        and (attribute := _attribute(before))
        and _BINDING.match(attribute[0])
    ):
        expression = attribute[1]
    return None if expression is None else _in_expression(word, expression)


def may_run(path: str, text: str) -> bool:
    """Whether a document may hold code: it is MDX, or a text with a template's marks that is no manual."""
    return path.endswith(".mdx") or (_TEXT_TEMPLATE.search(path) is not None and "{{" in text)


def in_document(word: Mention, path: str) -> Reason | None:
    if path.endswith(".mdx"):
        return _in_mdx(word)
    expression = _expression(word.before())
    return None if expression is None else _in_expression(word, expression)


def _in_mdx(word: Mention) -> Reason | None:
    """MDX runs the imports, exports and tags outside its code blocks."""
    if not re.match(r"import |export |\s*<", word.line_before):
        return None
    if word.text.count("\n```", 0, word.start) % 2 or word.line_before.count("`") % 2:
        return None
    if word.line_before.lstrip().startswith("<"):
        return in_markup(word, False)
    return _in_expression(word, word.line_before)


def in_setting(word: Mention) -> Reason | None:
    """In JSON, YAML and the like, where a value need not be quoted."""
    if re.search(r"(?:^|\s)(?:#|//)\s", word.line_before) or word.line_before.lstrip().startswith(("#", ";")):
        return None
    if (expression := _expression(word.before())) is not None:
        return _in_expression(word, expression)
    if _whole_string(word) >= 0:
        return Reason.STRING
    if not (path := _path(word)):
        return None
    before, after = word.line_before[: -path[0] or None].rstrip(), word.line_after[path[1] :].lstrip()
    is_whole = (not before or before[-1] in ":=,[{-") and (not after or after[0] in ":=,]}#")
    # In a command, such as `gunicorn shop.wsgi:app`, only a path is taken for a name.
    return Reason.STRING if is_whole or path[0] > 2 else None


def in_plain_text(word: Mention) -> Reason | None:
    """In a language that is not known, anything may be code."""
    if reason := in_setting(word):
        return reason
    before = word.line_before
    is_comment = before.lstrip().startswith(("#", ";", "//", "--", "/*", "* "))
    is_prose = is_comment or _is_quoted(before) or _SENTENCE.search(before + word.line_after)
    return None if is_prose else Reason.SKIPPED


def in_markup(word: Mention, is_xml: bool) -> Reason | None:
    before, after = word.before(), word.line_after
    if any(
        before.rfind(opener) > before.rfind(closer) and _opens(before, opener) for opener, closer in _COMMENTS
    ):
        return None
    if (expression := _expression(before)) is not None:
        return _in_expression(word, expression)
    if attribute := _attribute(before):
        name, value = attribute
        if _BINDING.match(name) or value.startswith(("{", "@", "javascript:")):
            return _in_expression(word, value)
        return Reason.STRING if (is_xml or name != "class") and _whole_string(word) >= 0 else None
    _, brace, braced = before.rpartition("{")
    if brace and not re.search(r"}|<[a-z/]|/>", braced):
        return _in_expression(word, braced)
    if tag := _OPEN_TAG.match(before, max(0, before.rfind("<"))):
        # The name of an element or an attribute. Those of HTML itself name nothing in the project.
        is_own = re.search(r"^[A-Z]|[-.:]", tag[1] or word.text[word.start]) or before[-1] in "[(:@#*"
        return Reason.TEMPLATE if is_own and before[-1] != "-" and after[:1] != "-" else None
    if is_xml and (path := _path(word)) and before[: -path[0] or None].rstrip().endswith(">"):
        return Reason.STRING if after[path[1] :].lstrip()[:1] in "<" else None
    is_script = before.rfind("<script") > before.rfind("</script")
    is_code = re.search(r"@[\w.]*\Z|@\w+[^<>]*\Z|[\w)]\.\Z", word.line_before) or re.match(
        r"\(|.*[;{]\Z", after
    )
    return _in_expression(word, word.line_before) if is_script or (is_code and "&" not in after) else None


def _opens(before: str, opener: str) -> bool:
    """Svelte's `{#if` starts no comment."""
    return opener != "{#" or not before[before.rfind(opener) + 2 :][:1].isalpha()


def _expression(before: str) -> str | None:
    """The start of the template's expression that is open at the end of the text."""
    if "{" not in before and "<" not in before:
        return None
    start = max(
        (at for opener, closer in _EXPRESSIONS if (at := before.rfind(opener)) > before.rfind(closer)),
        default=-1,
    )
    return before[start + 2 :] if start >= 0 else None


def _in_expression(word: Mention, expression: str) -> Reason | None:
    if not _is_quoted(expression) or _expression(expression) is not None:
        return Reason.TEMPLATE
    return Reason.STRING if _whole_string(word) >= 0 else None


def _is_quoted(before: str) -> bool:
    return re.search(r"""(?<!\w)["']""", _QUOTED.sub("", before).rpartition("\n")[2]) is not None


def _attribute(before: str) -> tuple[str, str] | None:
    """The name of the attribute whose value is open at the end of the text, and the start of that value."""
    for quote in "\"'":
        head, found, value = before.rpartition(quote)
        if found and (name := _ATTRIBUTE.search(head[-100:])):
            return name[1], value
    return None


def _path(word: Mention) -> tuple[int, int] | None:
    """How far a dotted path reaches before and after the word. None if it cannot be a path to the word."""
    before, after = _PATH_BEFORE.match(word.line_before[::-1]), _PATH_AFTER.match(word.line_after)
    assert before and after  # Both match the empty text.
    return None if after["members"] and not word.has_members else (len(before[0]), len(after[0]))


def _whole_string(word: Mention, quotes: str = "\"'`") -> int:
    """Where the string's text starts, if it is just the name or a path to it. Else -1.

    With no `quotes` it must start at `word.floor`, and the grammar has said that this is a string.
    """
    if not (path := _path(word)):
        return -1
    text, start, end = word.text, word.start - path[0], word.end + path[1]
    if quotes:
        return start if start and text[start - 1] in quotes and text.startswith(text[start - 1], end) else -1
    is_symbol = text[start] == ":" and start == word.floor
    is_opened = not text[word.floor : start].strip("\"'`@")
    return start if is_symbol or (is_opened and text[end : end + 1] in "\"'`") or _is_word_list(word) else -1


def _is_word_list(word: Mention) -> bool:
    """`%w[total tax]`, whose items have no quotes."""
    return word.start == word.floor and bool(
        re.search(r"%[wi].[\w\s]*\Z", word._replace(floor=0).before(300))
    )
