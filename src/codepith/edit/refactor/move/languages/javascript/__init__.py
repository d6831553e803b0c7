"""JavaScript and TypeScript. `modules` spells and reads their imports, for the movers in `symbols` and `files`."""
