"""What git knows of the work tree: its diff, its state and its history.

Git only reads here, and runs none of the repository's programs: see `workspace.git`. For `Cart.total`, on lines
41 to 48 of `cart.py`, `read_log(workspace, "cart.py", text, range(41, 49), most=5)` gives its last five commits.
"""
