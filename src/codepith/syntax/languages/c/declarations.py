"""Tells a declaration's type and name from the macros around them, by position and spelling alone.

A *head* is a declaration up to its `;` or `{`. It has one type and one name, so any other word that is
not a keyword is a macro: an export mark, a calling convention, an attribute.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from codepith.syntax.languages.c.canvas import Canvas, nested

GROUP = nested(b"(", b")")
ANGLES = nested(b"<", b">", b";")
# Capitals, a reserved `__name`, or an annotation such as `_In_`.
MACRO = rb"(?:_*[A-Z][A-Z0-9_]++|__\w++|_[A-Z]\w*+|[A-Z]{2,}_\w++)(?!\w)"
_PART = rb"(?:operator\b\s*(?:\(\s*\)|[^(]+)|~?[\w$\x80-\xff]++(?:\s*%s)?)" % ANGLES
_TOKEN = re.compile(
    rb"(?P<word>(?:::\s*)?(?:%s\s*::\s*(?:template\s+)?)*%s)(?:\s*(?P<group>%s))?|%s|\[\[.*?\]\]|\[[^\]]*\]|->|\S"
    % (_PART, _PART, GROUP, GROUP)
)
_IS_MACRO = re.compile(MACRO).fullmatch
_PARAMETERS = re.compile(rb"\(\s*(?:void\s*)?\)|[^\"]*?(?:[\w>]\s+[A-Za-z_]|[\w>]\s*[*&]|\.\.\.)").match
_POINTER = re.compile(rb"\(\s*(\w+\s*)?[*^&]\s*(?:(%s)\s+(?=\w))?[^,]*\)\Z" % MACRO).match
_MARKED_PARAMETER = re.compile(
    rb"[\s(*](?:__[a-z]|_[A-Z]|[A-Z][A-Z_]+\s+\w+[\s*]+\w)|[a-z]\s+[A-Z_]{4,}\s*[,)]"
)
_ANNOTATION = re.compile(rb"\b_[A-Z][a-z]\w*_(?=\s+\w)|(?<=\w )(?<!const )(?<!struct )__[a-z]+(?= \*)")
_WORD = re.compile(rb"\w+")
_PARAMETER = re.compile(rb"(?:[^,()<]++|%s|%s|<)+" % (GROUP, ANGLES))
_WRAPPED = re.compile(rb"\(\s*\w+[\w\s*]*[\s*]\w+\s*%s\s*\)\Z" % GROUP).match
_WRAPPED_NAME = re.compile(rb"\((?:\s*\w+\s*,)*\s*([A-Za-z_]\w*)(?:\s*,\s*\d+)*\s*\)").fullmatch
_FIRST_ARGUMENTS = re.compile(rb'\(\s*(?:(\w+)\s*(?:(,)\s*\w+\s*(?=\)\Z))?|"( +)")').match
_PLAIN_ARGUMENTS = re.compile(rb'\((?:\s*+(?:&?\w++|" *")\s*+[,)])+\Z').match

TAGS = frozenset({b"struct", b"union", b"enum", b"class"})
_TYPES = frozenset(
    b"void char short int long float double signed unsigned bool _Bool auto decltype typeof".split()
)
_TYPES |= {b"__typeof__", b"__typeof", b"__int64", b"__int128"}
_SPECIFIERS = frozenset(
    b"""static extern inline const volatile register restrict typedef virtual explicit friend constexpr
    consteval constinit mutable thread_local typename alignas __inline __inline__ __forceinline _Noreturn
    _Atomic __attribute__ __declspec __extension__ __thread noexcept throw override final try asm __asm__
    __asm nullable nonnull IBOutlet""".split()
)
_STATEMENTS = frozenset(
    b"using namespace static_assert _Static_assert concept return if for while switch".split()
)
_STOPS = frozenset({b"=", b":", b",", b"->", b"requires"})


class Token(NamedTuple):
    text: bytes  # A word with its scope and template arguments, or punctuation.
    start: int
    end: int  # Past the group.
    group: bytes  # The brackets that follow a word.
    is_word: bool

    @property
    def group_start(self) -> int:
        return self.end - len(self.group)

    @property
    def is_name(self) -> bool:
        return self.is_word and not (self.text in _SPECIFIERS or self.text in _TYPES or self.text in TAGS)

    @property
    def is_macro(self) -> bool:
        return self.is_name and _IS_MACRO(self.text) is not None


def tokens_of(canvas: Canvas, start: int, end: int) -> list[Token]:
    return [
        Token(match["word"] or match[0], *match.span(), match["group"] or b"", match["word"] is not None)
        for match in _TOKEN.finditer(canvas.code, start, end)
    ]


def paint_type_head(canvas: Canvas, tokens: list[Token]) -> bytes | None:
    """The name in `class API Box : Base {`, which may be empty. None if this head opens no type."""
    tag = next((i for i, token in enumerate(tokens) if token.text in TAGS), None)
    if tag is None or any(token.text == b"=" for token in tokens[:tag]):
        return None
    after = _until_stop(tokens[tag + 1 :])
    if any(token.text == b"=" for token in tokens[tag + 1 + len(after) :][:1]):
        return None
    if any(not token.is_word and not token.text.startswith(b"[[") for token in after):
        return None
    names = [token for token in after if token.is_name]
    if any(token.group and not token.is_macro for token in names) or (len(names) > 1 and names[-1].group):
        return None
    plain = [token for token in names if not token.group]
    name = next((token for token in reversed(plain) if not token.is_macro), plain[-1] if plain else None)
    for token in [*tokens[:tag], *names]:
        if token.is_name and token is not name and not token.text.startswith(b"template"):
            canvas.blank(token.start, token.end)
    return name.text if name else b""


def paint_head(
    canvas: Canvas, tokens: list[Token], *, has_body: bool = False, owner: bytes | None = None
) -> None:
    """Any other declaration. `owner` names the class that holds it."""
    while tokens and tokens[0].text.startswith(b"template"):
        tokens = tokens[1:]
    if not tokens or tokens[0].text in _STATEMENTS:
        return
    head = _until_stop(tokens)
    if _unwrap_name(canvas, head):
        head = tokens_of(canvas, head[0].start, head[-1].end)
    at = _declarator(head, has_body, owner)
    if at is None:
        return
    name = head[at]
    is_typed = any(token.is_name or token.text in _TYPES for token in head[:at])
    pointer = _pointer(head, at)
    if name.group and not (is_typed or pointer) and name.text != owner and name.is_macro:
        _paint_macro_call(canvas, head, at, has_body)
        return
    for token in head[at + 1 :]:
        if token.is_macro:
            canvas.blank(token.start, token.end)
    if pointer:
        offset = name.end - len(pointer.string)
        canvas.blank(offset + pointer.start(1), offset + pointer.end(1))
        canvas.blank(offset + pointer.start(2), offset + pointer.end(2))
        returned = [name._replace(group=b"", end=name.group_start)] if name.is_word else []
        _paint_prefix(canvas, [*head[:at], *returned], needs_type=True)
        _paint_parameters(canvas, head[at + 1].text, head[at + 1].end)
        return
    scope, _, last = name.text.rpartition(b"::")
    is_special = last in (owner, scope.rpartition(b"::")[2].partition(b"<")[0]) or last.startswith(b"~")
    is_conversion = re.search(rb"\boperator\s+(?!new|delete)\w", name.text) is not None
    _paint_prefix(canvas, head[:at], needs_type=not (name.group and (is_special or is_conversion)))
    _paint_parameters(canvas, name.group, name.end)


def _unwrap_name(canvas: Canvas, head: list[Token]) -> bool:
    """`int PREFIXED(open)(void)` declares `open`: no function returns a function, so the first call is a macro's."""
    for at, (call, parameters) in enumerate(pairwise(head)):
        name = _WRAPPED_NAME(call.group) if call.is_name and parameters.text.startswith(b"(") else None
        is_typed = any(token.is_name or token.text in _TYPES for token in head[:at])
        if name and is_typed and call.start + len(call.text) == call.group_start:
            canvas.blank(call.start, call.group_start + name.start(1))
            canvas.blank(call.group_start + name.end(1), call.end)
            return True
    return False


def _paint_parameters(canvas: Canvas, group: bytes, end: int) -> None:
    if _MARKED_PARAMETER.search(group):
        for span in [match.span() for match in _ANNOTATION.finditer(canvas.code, end - len(group), end)]:
            canvas.blank(*span)
        for match in list(_PARAMETER.finditer(canvas.code, end - len(group) + 1, end - 1)):
            paint_head(canvas, tokens_of(canvas, *match.span()))


def _pointer(head: list[Token], at: int) -> re.Match[bytes] | None:
    """The brackets of `int (CALL *name)(void)`."""
    if at + 1 < len(head) and head[at + 1].text[0] in b"([":
        return _POINTER(head[at].group or head[at].text)
    return None


def _until_stop(tokens: list[Token]) -> list[Token]:
    return tokens[: next((i for i, token in enumerate(tokens) if token.text in _STOPS), len(tokens))]


def _declarator(head: list[Token], has_body: bool, owner: bytes | None) -> int | None:
    """Which token holds the declared name."""
    for i in range(len(head) - 1):
        if _pointer(head, i):
            return i
    names = [i for i, token in enumerate(head) if token.is_name and not (i and head[i - 1].text in TAGS)]
    calls = [i for i in names if head[i].group]
    for i in calls:
        if not head[i].is_macro or head[i].text == owner:
            return i
    for i, (token, following) in enumerate(pairwise(head)):
        if i and token.is_name and following.text.startswith(b"[") and not following.text.startswith(b"[["):
            return i
    # The first word is the type, unless a keyword gives one.
    first = next((i for i, token in enumerate(head) if token.is_name or token.text in _TYPES), 0)
    plain = [i for i in names if i > first and not head[i].group]
    for i in calls:
        is_marked_variable = len(plain) == 1 and plain[0] == i - 1 and not head[i - 1].is_macro
        if (
            i > first
            and _PARAMETERS(head[i].group)
            and (has_body or not is_marked_variable or b" " in head[i].group)
        ):
            return i
    if calls and (has_body or not plain):
        return calls[-1]
    spelled = [i for i in plain if not head[i].is_macro]
    pointed = [i for i in plain if head[i - 1].text in (b"*", b"&")]
    if pointed and (not spelled or spelled[-1] < pointed[-1]):
        return pointed[-1]
    if spelled and all(head[i].is_macro for i in names if i < spelled[-1]) and plain[-1] > spelled[-1]:
        # `API Type NAME`, unless the last word is reserved, as in `U32 count __aligned`.
        has_keyword = any(token.text in _TYPES or token.text in TAGS for token in head)
        return spelled[-1] if has_keyword or head[plain[-1]].text.startswith(b"_") else plain[-1]
    return spelled[-1] if spelled else next((i for i in reversed(plain) if head[i].text[:1] != b"_"), None)


def _paint_prefix(canvas: Canvas, prefix: list[Token], *, needs_type: bool) -> None:
    tagged = [after for before, after in pairwise(prefix) if before.text in TAGS]
    names = [token for token in prefix if token.is_name and token not in tagged]
    if names and needs_type and not tagged and not any(token.text in _TYPES for token in prefix):
        star = next((token.start for token in prefix if token.text in (b"*", b"&")), prefix[-1].end)
        kept = min(names, key=lambda token: (token.start > star, *_unlike_a_type(token)))
        names.remove(kept)
        canvas.blank(kept.group_start, kept.end)
    for token in names:
        canvas.blank(token.start, token.end)
    if names and names[0] is prefix[0]:
        _hold_start(canvas, prefix)


def _unlike_a_type(token: Token) -> tuple[bool, bool, bool, int]:
    is_reserved = token.text.startswith(b"__") and not token.text[-1:].isdigit()
    if token.is_macro:
        return True, is_reserved, b"_" in token.text, len(token.text)
    return False, False, False, -token.start


def _hold_start(canvas: Canvas, prefix: list[Token]) -> None:
    """A harmless keyword stands in for a leading macro, so that the span still starts there."""
    first = prefix[0]
    if any(token.text == b"typedef" or token.text.startswith(b"template") for token in prefix):
        return
    if len(first.text) >= len(b"const"):
        canvas.write(first.start, b"extern" if len(first.text) >= len(b"extern") else b"const")
    elif len(prefix) > 1 and prefix[1].is_word and not first.group:
        # No keyword is this short, so the macro becomes the start of the type's name.
        types = [token for token in prefix[1:] if token.is_word and canvas.code[token.start] != ord(" ")]
        if any(token.is_name for token in types):
            return
        for token in types:
            canvas.blank(token.start, token.end)
        canvas.write(first.start, first.text)


def _paint_macro_call(canvas: Canvas, head: list[Token], at: int, has_body: bool) -> None:
    """A macro that stands for a whole declaration. With a body, it is named by its first arguments."""
    call = head[at]
    opening, closing = call.group_start, call.end - 1
    if _WRAPPED(call.group):
        canvas.blank(call.start, opening + 1)
        canvas.blank(closing, call.end)
        _hold_start(canvas, [call])
    elif not has_body:
        if not _PLAIN_ARGUMENTS(call.group) or _TYPES.intersection(_WORD.findall(call.group)):
            canvas.blank(opening + 1, closing)
        if at and not call.group[1:-1].strip().replace(b"_", b"").isalnum():
            canvas.blank(head[0].start, call.start)
    elif first := _FIRST_ARGUMENTS(call.group):
        canvas.blank(opening + first.end(), closing)
        canvas.blank(call.end, head[-1].end)
        if first[2]:  # `TEST(Suite, Name)` reads as `TEST Suite(Name)`.
            canvas.write(opening, b" ")
            canvas.write(opening + first.start(2), b"(")
            for word in _WORD.finditer(call.group):  # A test may be named after a keyword.
                canvas.write(opening + word.start(), b"_" if word[0].islower() else b"")
        elif first[3]:  # A title reads as one long identifier.
            canvas.write(opening + first.start(3) - 1, b" " + b"_" * len(first[3]) + b" ")
