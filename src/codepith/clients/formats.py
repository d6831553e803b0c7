"""One way to read and edit a client's settings, whether they are JSON, TOML or YAML."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from codepith.clients import jsonc
from codepith.clients.change import UserFile, refusal


def table_at(file: UserFile, keys: Sequence[str]) -> dict[str, Any]:
    """The table under `keys`, empty if there is none. Refuses a file that is invalid or of another shape."""
    value = _loaded(file)
    if not isinstance(value, dict):
        raise refusal(file.path, "does not hold an object")
    for key in keys:
        value = value.get(key, {})
        value = {} if value is None and _is_yaml(file) else value  # A key with nothing under it.
        if not isinstance(value, dict):
            raise refusal(file.path, f'has a "{key}" that is not a table of settings')
    return value


def with_fields(file: UserFile, keys: Sequence[str], fields: Mapping[str, Any]) -> str:
    """The file's text with these fields set in the table under `keys`. Its other fields stay."""
    present = table_at(file, keys)
    fields = {name: value for name, value in fields.items() if present.get(name) != value}
    if not fields:
        return file.text
    if _is_toml(file):
        return _with_toml_fields(file, keys, fields)
    if _is_yaml(file):
        return _with_yaml_entry(file, keys[0], keys[1], {**present, **fields})
    text = file.text
    for name, value in fields.items():
        text = jsonc.put(text, [*keys, name], value)
    return text


def without(file: UserFile, container: str, name: str, *, prune: bool) -> str:
    """The file's text less one entry. With `prune`, a container left blank goes too."""
    if name not in table_at(file, [container]):
        return file.text
    if _is_toml(file):
        return _without_toml_table(file, container, name)
    if _is_yaml(file):
        return _with_yaml_entry(file, container, name, None)
    return jsonc.remove(file.text, [container, name], prune=prune)


def _loaded(file: UserFile) -> Any:
    if _is_yaml(file):
        import yaml

        try:
            return yaml.safe_load(file.text) or {}
        except (yaml.YAMLError, ValueError) as error:
            # Its whole message quotes the line, which may hold a token.
            where = f" (line {mark.line + 1})" if (mark := getattr(error, "problem_mark", None)) else ""
            raise refusal(file.path, f"is not valid YAML{where}") from error
    try:
        return tomllib.loads(file.text) if _is_toml(file) else jsonc.loads(file.text)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise refusal(file.path, f"is not valid {'TOML' if _is_toml(file) else 'JSON'} ({error})") from error


def _is_yaml(file: UserFile) -> bool:
    return file.path.suffix == ".yaml"


def _with_yaml_entry(file: UserFile, container: str, name: str, entry: Mapping[str, Any] | None) -> str:
    from codepith.clients import yaml_text

    try:
        return yaml_text.put(file.text, container, name, entry)
    except ValueError as error:
        raise refusal(file.path, f"cannot be edited: {error}") from error


def _is_toml(file: UserFile) -> bool:
    return file.path.suffix == ".toml"


def _with_toml_fields(file: UserFile, keys: Sequence[str], fields: Mapping[str, Any]) -> str:
    import tomlkit

    if keys[-1] not in table_at(file, keys[:-1]):
        # A new table at the very end disturbs nothing. It is invalid only if its parent is written inline.
        newline = "\r\n" if "\r\n" in file.text else "\n"
        table = f"[{'.'.join(keys)}]\n{tomlkit.dumps(fields)}".replace("\n", newline)
        text = file.text + (newline if file.text else "") + table
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(text)
            return text
    document: Any = tomlkit.parse(file.text)
    parent = document
    for key in keys[:-1]:
        parent = parent[key]
    if keys[-1] not in parent:
        parent[keys[-1]] = tomlkit.inline_table()
    for name, value in fields.items():
        parent[keys[-1]][name] = value
    return tomlkit.dumps(document)


def _without_toml_table(file: UserFile, container: str, name: str) -> str:
    # tomlkit would take the comments above the next table along, so a table with a header is cut by lines.
    kept: list[str] = []
    is_ours = False
    for section in re.split(r"(?m)^(?=[ \t]*\[)", file.text):
        with suppress(tomllib.TOMLDecodeError):  # Not a header, but a line of some value.
            is_ours = name in tomllib.loads(section.partition("\n")[0].strip()).get(container, ())
        kept += re.findall(r"(?m)^[ \t]*#.*\n?(?:\r?\n)*", section) if is_ours else [section]
    text = "".join(kept)
    if is_ours and text.endswith(("\n\n", "\n\r\n")):  # It was last: the blank line above it goes too.
        text = text[:-1].removesuffix("\r")
    expected = tomllib.loads(file.text)
    del expected[container][name]
    with suppress(tomllib.TOMLDecodeError):
        if {container: {}, **tomllib.loads(text)} == expected:
            return text

    import tomlkit

    document: Any = tomlkit.parse(file.text)
    del document[container][name]
    return tomlkit.dumps(document)
