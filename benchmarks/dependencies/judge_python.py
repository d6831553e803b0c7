"""jedi's definition of each name in a `from … import`, in the project's `.venv`. Run it with a Python that has jedi."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import jedi

root = Path(sys.argv[1])
paths = subprocess.check_output(["git", "ls-files", "*.py"], cwd=root, text=True).splitlines()
own = {part.removesuffix(".py") for path in paths for part in path.split("/")[:2]}
environment = jedi.create_environment(root / ".venv", safe=False)
uses, seen = [], set()
for path in paths:
    for node in ast.parse((root / path).read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.partition(".")[0] not in own:
            for alias in node.names:
                statement = f"from {node.module} import {alias.name}"
                if statement not in seen:
                    seen.add(statement)
                    found = jedi.Script(statement, environment=environment).goto(follow_imports=True)
                    # Modules have no symbol, and jedi's own stubs stand for compiled code.
                    definitions = [
                        [str(each.module_path), each.line]
                        for each in found
                        if each.type != "module"
                        and each.module_path
                        and "typeshed" not in each.module_path.parts
                    ]
                    if definitions:
                        uses.append({"path": path, "name": alias.name, "definitions": definitions})
json.dump(uses, sys.stdout)
