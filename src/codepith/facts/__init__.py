"""Facts: what one file says about names, as typed records. Nothing here parses, or knows of a second file.

    from shop import Cart

    def pay(cart: Cart):
        return cart.total()

The *interface* of this file, which is all that others can depend on, has two `Declaration`s: the import `Cart` and
the function `pay`. The word `total` is an `Occurrence` with the role `CALL`. Its *access path* says how to reach
what it names. The local `cart` has been replaced by what it holds, so reading the path needs no scopes:

    Member(InstanceOf(Name("Cart", Space.TYPE)), "total", is_called=True)

`paths` has the access paths and `records` the rest. `syntax.lower` builds them, and `graph.infer` resolves them.
Only `codec` knows how they are stored. `signatures` has parameters and arguments, which are read on demand instead.
"""
