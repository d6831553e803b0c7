"""Judges one edited file, by comparing it with its old version. What was wrong before never counts.

Suppose that `def total(self): ...` is replaced. `checks.validated` asks, in turn:

    syntax     Does it parse?                        `def total(self:` is refused, unless allowed
    structure  Is the code around it unharmed?       `@cached` at its end would decorate the next method
               Does it declare what was meant?       `return 0` does not
    warnings   Is an effect of it easy to miss?      a new enum member renumbers those below it
"""
