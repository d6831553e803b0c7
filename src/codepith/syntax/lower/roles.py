"""Roles: what each occurrence does with the thing that it names. One with no role here reads it."""

from collections.abc import Iterable

from codepith.facts.records import Role
from codepith.syntax.lower.captures import Captures

# The captures that give a role, after bases and callees. The first to claim a name wins.
_ROLE_CAPTURES = {
    Role.TYPE: ("type", "returns", "argument", "owner"),
    Role.WRITE: ("written",),
    Role.IMPORT: ("import", "import.glob", "import.path", "export", "export.default"),
}


def assign_roles(captures: Captures) -> dict[int, Role]:
    """By node. A role goes to the name in which an expression ends: to `total` in the callee `cart.total`."""
    roles: dict[int, Role] = {}
    _claim([node.id for node in captures.nodes("base")], Role.BASE, captures, roles)
    _claim(captures.callees, Role.CALL, captures, roles)
    for role, names in _ROLE_CAPTURES.items():
        _claim([node.id for name in names for node in captures.nodes(name)], role, captures, roles)
    return roles


def _claim(keys: Iterable[int], role: Role, captures: Captures, roles: dict[int, Role]) -> None:
    members, forms, claim = captures.members, captures.forms, roles.setdefault
    for key in keys:
        if key in members:
            claim(members[key], role)
        elif key in forms:
            _claim_parts(key, role, captures, roles)
        else:
            claim(key, role)


def _claim_parts(key: int, role: Role, captures: Captures, roles: dict[int, Role]) -> None:
    pending = [key]
    while pending:
        key = pending.pop()
        if key in captures.members:
            key = captures.members[key]
        elif key in captures.forms and key not in captures.properties:
            form, match = captures.forms[key]
            if form == "same":
                pending.extend(part.id for part, is_type in captures.parts.get(key, ()) if not is_type)
            elif form == "generic" or (form == "index" and role is not Role.CALL):
                pending.extend(node.id for node in match.get("object", ()))
        roles.setdefault(key, role)
