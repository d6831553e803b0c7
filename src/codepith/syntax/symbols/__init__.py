"""From syntax trees to symbols, each with its exact span. Broken code is normal input.

    class Cart:
        # What is owed.
        @property
        def total(self): ...

1. `captures` runs the language's `definitions.scm`, which gives the candidates `Cart` and `total`, a comment and
   an attribute. For prose, `sections` finds the candidates instead.
2. `nesting` drops local values, and makes the function `total` a method, `Cart.total`. `names` reads the names.
3. `spans` widens the span to take in `@property`, and finds the signature. `trivia` says that the comment is its doc.

`reading.read_symbols` runs these steps. After a syntax error, it runs them again on what `recovery` sets apart.
"""
