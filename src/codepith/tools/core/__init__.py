"""The tool table, and what runs a call: its arguments, its context, its failures and its journal entry.

`engine` holds an open root, and `runner` takes one request through to its reply. For
`find_references(name="Cart.total")`:

1. `table` imports the tool, and `arguments` fills its dataclass, whose fields `parameters` has read.
2. The handler gets a `Call`, from `context`, and has `targets` turn the name into a symbol.
3. The result is rendered as text, and `plain` makes `data` of it. `failures` words an error instead.
4. `journaling` records the call.

`background` is what a server does between requests.
"""
