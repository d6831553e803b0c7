"""Version control: what git knows of the tree. It only reads, and never opens a file that holds secrets.

    base = find_base(workspace.git, "main")  # Where this branch left main.
    diff_files(view, base)                   # [FileDiff("cart.py", Status.MODIFIED, old=b"…", new=b"…")]

Git says which paths differ. `diff` reads both texts, and pairs deleted files with new ones as renames.
"""
