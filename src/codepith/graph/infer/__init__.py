"""Inference: from an access path in one file to the declarations that it can mean, across the project.

Nothing is worked out until it is asked for, and what cannot be proved resolves to `UNKNOWN`, never to a guess.

    # shop.py                          # pay.py
    class Cart(Priced):                from shop import load
        pass
    def load() -> Cart: ...            load().total()

The path of `total` is `Member(Call(Name("load")), "total")`. `Resolver.resolve` works outwards from its root, and
each stage gives a tuple of `graph.values`:

1. `Name("load")`. `names` searches the scopes around it, and finds an import, whose value is another path:
   `Member(ModuleRef("shop"), "load")`. `graph.modules` finds shop.py, and `exports` finds the function: a `Named`.
2. `Call`. `inferred_types` resolves what `load` returns, `InstanceOf(Name("Cart"))`: an `Instance` of `Cart`.
3. `Member("total")`. `members` asks `hierarchy` for the method resolution order, `Cart` then `Priced`, and takes
   the first `total`: a `Named`, with the instance as its receiver. Had `Priced` been a library's class, this would
   be an `ExternalMember`; with no `total` anywhere, `Absent`.

A stage can need any other path resolved, so this package is one recursion, and its files refer back to `Resolver`.
The resolver remembers each answer, ends cycles and caps the work.

The other rules are in `generics`, `overloads`, `elements` (what a collection holds), `library` (what stubs declare),
`expected_types` (literals and callbacks), `namespaces` and `blocks` (more places to find a name), and `subtypes`.
None names a language; they read its spec. Whether a use is a call or a read is not decided here, but in
`syntax.lower.roles`.
"""
