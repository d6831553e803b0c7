"""Answers that take several steps over the graph. They are bounded by a budget of work, never by the clock.

Suppose that `test_checkout` calls `pay`, which calls `Cart.total`, and that someone asks about `Cart.total`:

    callers          walks incoming edges: `pay` at depth 1, `test_checkout` at depth 2
    reaching_tests   picks the tests out of that walk: `test_checkout`, via `pay`
    run_commands     words the command: `pytest tests/test_shop.py::test_checkout`
    call_paths       walks outgoing edges instead: `test_checkout`, `pay`, `Cart.total`
    breakage         after an edit, says whether the call in `pay` still fits

`lookup` and `choice` turn the written name into that symbol. `most_used`, `file_graph` and `overview` sum up a tree.
The walks read only `Edge`s from `graph.relations`, so they follow a new provider's edges with no change here.
"""
