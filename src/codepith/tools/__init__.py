"""The tools: typed arguments in, a typed result out, then text. Only this layer words replies.

A tool is declared once, and its MCP schema, terminal command, `--json` output and reference page follow.

Take `find_definition(name="Cart.total")`. `core.table` imports `catalog/find_definition.py`, and no other tool.
`core.arguments` fills its dataclass. The handler gets that and a `Call`, asks the layers below, and returns
a record. The tool's render function, which does no I/O, turns the record into lines, with the help of `render`
and `wording`. `core.plain` turns the same record into `data`, so its field names are public.
"""
