"""Rewrites a framework's paths in one form: `/books/{id}`, and `/files/{path...}` where slashes may follow."""

import re

from codepith.graph.frameworks.routes.evaluator import HOLE
from codepith.graph.frameworks.routes.registrations import Registration
from codepith.graph.frameworks.routes.spec import RoutesSpec

UNKNOWN_PART = "{?}"  # A part of a path that is worked out at run time.
# What a typed parameter takes. It is `{id#int}` in a path, until `shown` leaves that out.
TYPES = {"int": r"-?\d+", "uuid": r"[\da-f-]{32,36}"}
_MAX_FORMS = 8
# Marks that no path has. They stand round an optional part, and for the braces of a parameter that has been read.
_OPEN, _CLOSE, _LEFT, _RIGHT = "\1\2\3\4"
_OPTIONAL = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_CLASS = r"\[\^?\]?(?:\\.|[^\]\\])*\]"
_REGEX_TOKEN = re.compile(rf"(\(\?P?<\w+>|\(\?:|\\.|{_CLASS}|.)((?:[*+?]|\{{[\d,]+\}})\??)?", re.DOTALL)


def forms_of(written: str, spec: RoutesSpec, *, is_regex: bool = False) -> list[str]:
    """One for each way to take the optional parts: `/top(/:days)` gives `/top` and `/top/{days}`."""
    if is_regex:
        return _expanded(_from_regex(written))
    path = re.sub(spec.hidden, "", written) if spec.hidden else written
    for pattern in spec.parameters:
        path = re.sub(pattern, _parameter, path)
    if spec.optional_brackets:
        path = path.replace("(", _OPEN).replace(")", _CLOSE)
    return _expanded(path)


def _parameter(match: re.Match[str]) -> str:
    groups = match.groupdict()
    slash = "/" * match[0].startswith("/")
    kind = "..." if groups.get("rest") else next((f"#{each}" for each in TYPES if groups.get(each)), "")
    written = f"{slash}{_LEFT}{groups.get('name') or 'path'}{kind}{_RIGHT}"
    return f"{_OPEN}{written}{_CLOSE}" if groups.get("optional") else written


def _expanded(path: str) -> list[str]:
    forms = [path.replace(HOLE, UNKNOWN_PART).replace(_LEFT, "{").replace(_RIGHT, "}")]
    while any(map(_OPTIONAL.search, forms)):
        both = (_OPTIONAL.sub(kept, each, count=1) for each in forms for kept in ("", r"\1"))
        forms = list(dict.fromkeys(both))[:_MAX_FORMS]
    return forms


def _from_regex(pattern: str) -> str:
    """A group or a run of unknown characters is a parameter, and an optional slash is left out."""
    groups = [("", "", 0)]  # Of each open one: how it opened, what it has so far, and where that starts.
    for token in _REGEX_TOKEN.finditer(pattern):
        text, repeat = token[1], token[2] or ""
        if text[0] == "(":
            groups.append((text, "", token.end()))
            continue
        if text == ")" and len(groups) > 1:
            opening, inside, start = groups.pop()
            if opening != "(?:" or "|" in inside:
                takes = pattern[start : token.start()]
                kind = "..." if re.search(r"(?<!\\)\.[*+]", takes) else "#int" * (takes in (r"\d+", "[0-9]+"))
                inside = f"{{{opening[3:-1].lstrip('<') or 'value'}{kind}}}"
            part = f"{_OPEN}{inside}{_CLOSE}" if repeat == "?" else inside
        elif text in ("^", "$", r"\Z", r"\A") or repeat == "?":
            part = "/" if (text, repeat) == ("/", "?") and pattern[token.end() :] not in ("", "$") else ""
        elif repeat or text[0] == "[" or (text[0] == "\\" and text[-1].isalpha()):
            part = "{path...}" if text == "." else "{value}"
        else:
            part = text[-1]
        groups[-1] = (groups[-1][0], groups[-1][1] + part, groups[-1][2])
    return re.sub(r"(\{value\})+", r"\1", "".join(part for _, part, _ in groups))


def joined(prefix: str, path: str, registration: Registration) -> str:
    spec, absolute = registration.spec, registration.match.options.get("absolute")
    if absolute and (start := re.match(absolute, path)):
        return path[start.end() :]
    if spec.concatenates or not path:
        return prefix + path
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}"


def finished(path: str, spec: RoutesSpec) -> str:
    return "/" + (path.strip("/") if spec.drops_slash else path.lstrip("/"))


def shown(path: str) -> str:
    return re.sub(r"#\w+(?=\})", "", path)
