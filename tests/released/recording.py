"""Records an installation's public interface as a set of lines, through that interface alone.

    RELEASE/bin/python -m tests.released.recording > tests/released/interface-N.txt

A line is a promise, such as `data find_definition.items[].path str`. Never record a released file again.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from click import Context, Group

import codepith
from codepith.cli.app import _codepith
from tests.servers import Server
from tests.trees import commit, write

SHOP = {
    "pyproject.toml": "[project]\nname = 'shop'\n[tool.pytest.ini_options]\n",
    "README.md": "# Shop\n\nCarts, and paying for them.\n",
    "shop/__init__.py": "",
    "shop/cart.py": '''
        import json

        LIMIT = 50


        class Priced:
            def total(self): ...


        class Cart(Priced):
            def total(self):
                """Adds up the prices."""
                return round_up(sum(self.prices))

            def dump(self):
                return json.dumps(self.prices)


        class Gift(Cart):
            def total(self):
                return 0


        def round_up(amount):
            return int(amount) + 1


        def unused():
            return LIMIT
        ''',
    "shop/pay.py": """
        from shop.cart import Cart, round_up, unused


        def checkout(cart: Cart):
            return cart.total()


        def tip(amount):
            return round_up(amount) + unused()


        def report(anything):
            return anything.total() or {"total": "no total"}
        """,
    "tests/test_pay.py": """
        from shop.cart import Cart
        from shop.pay import checkout


        def test_checkout():
            assert checkout(Cart())


        def test_total():
            assert Cart().total()
        """,
    ".env": "KEY=1\n",
}
_EVERY_PART = "definition,signature,callers,imports,body,dependents,callees,tests,hierarchy"
_NEW_SIGNATURE = "def round_up(amount, step):\n    return int(amount) + step"

# In order, and chosen so that few lists stay empty: an empty list hides its items' keys.
CALLS = [
    ("index_repo", {}),
    ("code_search_reindex", {"force": True}),
    ("code_search_status", {}),
    ("memory_save", {"text": "Cart.total and round_up() round once, in shop/cart.py.", "tags": ["billing"]}),
    ("memory_save", {"text": "Cart.total and round_up() round once, in shop/cart.py!"}),
    ("digest_save", {"text": "Carts, then payment.", "covers": ["shop"]}),
    ("code_search", {"query": "add up the prices"}),
    ("search_intent", {"query": "checkout"}),
    ("search_code", {"pattern": "total", "limit": 2}),
    ("search_code", {"pattern": "KEY|totl", "regex": True}),
    ("find_definition", {"name": "total"}),
    ("find_definition", {"name": "chekout"}),
    ("search_symbols", {"query": "tot"}),
    ("repo_map", {}),
    ("repo_map", {"path": "shop", "top": 3}),
    ("outline_file", {"path": "shop/cart.py"}),
    ("get_file_skeleton", {"path": "shop/cart.py"}),
    ("read_lines", {"path": "shop/cart.py", "start": 10, "end": 14}),
    ("get_symbol_context", {"name": "Cart.total"}),
    ("get_symbol_context", {"names": ["Cart", "tip", "total", "chekout"], "maxLines": 3}),
    ("context_pack", {"query": "how is the total of a cart rounded"}),
    ("find_references", {"name": "Cart.total"}),
    ("find_references", {"name": "total"}),
    ("get_context", {"name": "Cart.total", "include": _EVERY_PART}),
    ("get_context", {"name": "Cart", "include": _EVERY_PART}),
    ("find_tests", {"name": "Cart.total"}),
    ("impact", {"name": "round_up"}),
    ("impact", {"name": "Cart.total"}),
    ("call_path", {"source": "test_checkout", "target": "round_up"}),
    ("dep_graph", {"mode": "imports", "target": "shop/cart.py"}),
    ("dep_graph", {"mode": "imports", "target": "shop/pay.py"}),
    ("dep_graph", {"mode": "dependents", "target": "shop/cart.py"}),
    ("dep_graph", {"mode": "mermaid"}),
    ("replace_symbol", {"name": "round_up", "body": _NEW_SIGNATURE, "dryRun": True}),
    ("replace_symbol", {"name": "round_up", "body": _NEW_SIGNATURE}),
    ("replace_symbol", {"name": "unused", "delete": True}),
    ("replace_symbol", {"after": "tip", "body": "def refund():\n    return 0"}),
    ("replace_symbol", {"name": "Gift", "body": "class Gift:\n    price = 0"}),
    ("changed_files", {}),
    ("snapshot", {}),
    ("brief", {"detail": "full"}),
    ("undo_edit", {}),
    ("rename_symbol", {"name": "Cart.total", "newName": "amount", "possible": "skip", "dryRun": True}),
    ("rename_symbol", {"name": "Cart.total", "newName": "amount", "possible": "include"}),
    ("memory_search", {"query": "round", "full": True}),
    ("memory_list", {"full": True}),
    ("memory_get", {"ids": ["NOTE", "00000000"]}),
    ("memory_delete", {"id": "NOTE"}),
    ("digest_get", {}),
    ("recap", {}),
    ("batch", {"calls": [{"tool": "find_definition", "args": {"name": "tip"}}]}),
    ("stats", {}),
    ("install_hook", {}),
]


def interface(root):
    write(root, SHOP)
    commit(root)
    with Server(root, "--profile", "full") as server:
        tools = server.request("tools/list")["result"]["tools"]
    return {
        *(f"export {name}" for name in codepith.__all__),
        *(line for tool in tools for line in _arguments(tool["name"], tool["inputSchema"])),
        *_flags("codepith", _codepith),
        *_data(root),
    }


def _arguments(owner, schema):
    """An argument that was optional must stay so."""
    yield f"argument {owner} {schema['type']}"
    yield from (f"argument {owner} = {choice}" for choice in schema.get("enum", ()))
    if "items" in schema:
        yield from _arguments(f"{owner}[]", schema["items"])
    for name, each in schema.get("properties", {}).items():
        yield from _arguments(f"{owner}.{name}", each)
        if name not in schema.get("required", ()):
            yield f"argument {owner}.{name} optional"


def _flags(words, command):
    flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
    yield from (f"command {words} {flag}" for flag in flags if flag.startswith("-"))
    if isinstance(command, Group):
        context = Context(command)
        for name in command.list_commands(context):
            yield f"command {words} {name}"
            yield from _flags(f"{words} {name}", command.get_command(context, name))


def _data(root):
    with codepith.Project(root) as project:
        note = ""
        for tool, arguments in CALLS:
            if tool in ("memory_get", "memory_delete"):
                arguments = {key: _with_note(value, note) for key, value in arguments.items()}
            data = project.call(tool, **arguments).data
            note = note or (data["id"] if tool == "memory_save" else "")
            yield from (f"data {line}" for line in _keys(tool, data))


def _with_note(value, note):
    return (
        [_with_note(each, note) for each in value] if isinstance(value, list) else value.replace("NOTE", note)
    )


def _keys(path, value):
    """A key that holds None is promised, and its type is not."""
    yield path
    if isinstance(value, dict):
        for key, item in value.items():
            # Other keys are values themselves: a path, an id, or a signal that happened to count in a score.
            is_field = re.fullmatch(r"[a-z_]+", key) and not path.endswith("parts")
            yield from _keys(f"{path}.{key if is_field else '*'}", item) if key != "notices" else ()
    elif isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)
    if value is not None:
        yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"CODEPITH_MODEL": "none", "CODEPITH_CACHE_DIR": scratch, "CODEPITH_DATA_DIR": scratch}
        lines = interface(Path(scratch, "shop"))
    # A line that another one implies is left out.
    implied = {line.rpartition(" ")[0] for line in lines}
    sys.stdout.write("".join(f"{line}\n" for line in sorted(lines - implied)))
