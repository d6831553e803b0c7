"""Sets or removes one entry of a top-level table in YAML, and leaves every other line as it is."""

from typing import Any

import yaml


def put(text: str, container: str, name: str, entry: Any) -> str:
    """An entry of None is removed. Raises ValueError if the file's layout does not allow the change."""
    settings = yaml.safe_load(text) or {}
    table = {**(settings.get(container) or {}), name: entry}
    if entry is None:
        del table[name]
    newline = "\r\n" if "\r\n" in text else "\n"
    pair = _pair(yaml.compose(text, yaml.SafeLoader), container)
    if pair is None:
        start = end = len(text)
        new = "\n" * (text[-1:] not in "\n") + _block({container: table}, 0)
    elif not table or not isinstance(pair[1], yaml.MappingNode) or pair[1].flow_style:
        start, end = _lines(text, *pair)
        new = _block({container: table}, pair[0].start_mark.column)
    else:
        last = pair[1].value[-1]
        start, end = _lines(text, *ours) if (ours := _pair(pair[1], name)) else (_lines(text, *last)[1],) * 2
        new = "" if entry is None else _block({name: entry}, last[0].start_mark.column)
        new = "\n" * (text[start - 1] != "\n") + new
    changed = text[:start] + new.replace("\n", newline) + text[end:]
    try:
        if yaml.safe_load(changed) == {**settings, container: table}:
            return changed
    except yaml.YAMLError:
        pass
    raise ValueError("it is not written as plain, indented tables")


def _pair(node: Any, name: str) -> tuple[Any, Any] | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == name), None)


def _lines(text: str, key: Any, value: Any) -> tuple[int, int]:
    """The span of a pair's whole lines. A block's own end lies past the comments that follow it."""
    while isinstance(value, yaml.CollectionNode) and not value.flow_style:
        value = value.value[-1][1] if isinstance(value, yaml.MappingNode) else value.value[-1]
    last = text.find("\n", max(value.end_mark.index, key.end_mark.index) - 1)
    return text.rfind("\n", 0, key.start_mark.index) + 1, len(text) if last < 0 else last + 1


def _block(table: dict[str, Any], indent: int) -> str:
    dumped: str = yaml.safe_dump(table, sort_keys=False, allow_unicode=True, width=1 << 20)
    return "".join(" " * indent + line for line in dumped.splitlines(keepends=True))
