"""Who uses what. Edges are worked out at query time from each file's own facts, so no edit leaves a stale one.

A use is certain (proved), possible (its edge says why it is not proved) or left out (proved to be something else).
One resolver serves every language. Code for particular ones belongs in `modules` and `installed`.

    # shop.py                       # pay.py
    class Cart:                     from shop import Cart
        def total(self): ...        def pay(cart: Cart): return cart.total()

To answer `Graph().over(view).incoming(total)`, `relations` asks each of the `providers`. For references, `usages`
looks the name `total` up in the index, and `units` reads the facts of pay.py, where its access path is "the member
`total` of an instance of `Cart`". `infer` resolves that to `values`, after `modules` has found shop.py for the
import. The value is the target, so the answer is one certain CALL `Edge`, from `pay` to `Cart.total`.

The other providers are in `frameworks` and `containment`. `explain` prints these steps for real code.

Most callers need only `relations` and `edges`. Three jobs have their own way in: `unresolved` finds the names that
an edit left leading nowhere, `installed` reads libraries, and `modules` tells a move where an import would lead.
"""
