"""Renames a symbol in every file.

To rename `Cart.total`, `family` adds the methods that override it, and `occurrences` sorts each place that spells
`total` into certain, possible, string and prose. `conflicts` refuses a new name that is taken, or
that some use could not see. The `planner` makes one edit for each chosen place.
"""
