"""Python. `modules` spells and reads its imports, for the movers in `symbols` and `files`."""
