"""Lowering: from a file's syntax trees to its typed facts. It knows no other file, and no language by name.

    from shop import Cart

    def pay(cart: Cart):
        return cart.total()

1. `captures` runs the language's query, which marks `cart` as a `@parameter` with the `@type` `Cart`, and
   `cart.total` as a `@member` and a `@callee`.
2. `declarations` gives the symbol `pay` a declaration and a scope.
3. `binder` binds `cart` in that scope, and adds a synthetic declaration for the import.
4. `expressions` builds access paths on demand. It replaces each local by what it holds, so `cart.total` becomes
   `Member(InstanceOf(Name("Cart", Space.TYPE)), "total", is_called=True)`.
5. `interface` collects what other files can depend on, and `occurrences` each name in use, with its path
   and the role that `roles` gives it: `total` is a call.
6. `layout` records the positions, and `text_map` where the comments and strings lie.

`lowering.lower` runs these steps. Since no local is left in a path, `graph` needs neither the tree nor the scopes.
docs/adding-a-language.md lists the captures.
"""
