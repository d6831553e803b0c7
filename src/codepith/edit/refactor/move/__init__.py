"""Moves top-level symbols to another file, or a whole file to another path.

To move `total` from shop/cart.py to shop/prices.py:

1. `companions` adds the private helpers that only it uses. `parcel` finds the statements that declare them, with
   their comments and decorators.
2. The language's `Mover`, in `languages`, works out what that code needs and who uses it. It notes each change in
   the `Draft` of a file: text to rewrite, imports to drop and imports to add. Go and Java find names by
   package. Python and JavaScript import them from files, so they share `modules` (what a name means), `rewriting`
   (of imports), `symbols`, `position` and `effects`.
3. `assembly` turns each draft into new text, without the imports left unused. The mover looks for `cycles` in it,
   and `loading` tells whether one matters.
4. `mentions` finds what no import explains, such as `patch("shop.cart.total")`. The tool asks about those.
5. `proof` resolves the result in memory, and refuses it if a use that resolved before no longer does.

`planner.plan_move` is the entry point.
"""
