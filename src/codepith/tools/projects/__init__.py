"""Lets one connection work in several roots, and in no folder that the user or the client did not name.

For `read_lines(path="/src/feature/cart.py")`, sent to a server in `/src/shop`, `request` finds the absolute
path among the arguments, `roots` sees that it lies in a worktree of that repository, and `pool` runs the call there.
"""
