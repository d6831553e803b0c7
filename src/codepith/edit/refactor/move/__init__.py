"""Moves top-level symbols to another file, or a whole file to another path.

To move `total` from shop/cart.py to shop/prices.py:

1. `parcel` finds the statements that declare it, with their comments and decorators.
2. The language's `Mover`, in `languages`, works out what that code needs and who uses it. It notes each change in
   the `Draft` of a file: text to rewrite, imports to drop and imports to add. Python and JavaScript import names
   from files, so they share `modules`. Go and Java find names by package.
3. `drafts` turns each into new text, and drops the imports that this leaves unused. `cycles` checks the result.
4. `mentions` finds what no import explains, such as `patch("shop.cart.total")`. The tool asks about those.
5. Once it is written, `proof` checks that the uses which resolved before still do.

`planner.plan_move` is the entry point.
"""
