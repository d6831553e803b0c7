"""The journal: a bounded log of one root's tool calls, which `recap`, `stats` and `brief` sum up.

A call of `find_references` becomes an `entries.Entry`, with its names, paths and sizes but not its reply. `store`
keeps the latest entries, and only counts of older ones. `entries.summarise` makes an `Activity` of them.
"""
