"""Damages code in the ways that a careless writer does. Only a judge can say whether the result is broken."""

import random
import re

_TOKEN = re.compile(r"\w+|[^\w\s]")


def damaged(code: str, rng: random.Random) -> str:
    tokens = list(_TOKEN.finditer(code))
    token, other = rng.choice(tokens), rng.choice(tokens)
    start, end = token.span()
    lines = code.split("\n")
    line = rng.randrange(len(lines))
    match rng.choice(["drop", "drop", "double", "replace", "insert", "cut", "drop line", "shift line"]):
        case "drop":
            return code[:start] + code[end:]
        case "double":
            return f"{code[:end]} {code[start:]}"
        case "replace":
            return code[:start] + other[0] + code[end:]
        case "insert":
            return code[:start] + rng.choice([*"(){}[],;=\"'", "/*", "else "]) + code[start:]
        case "cut":
            return code[:end]
        case "drop line":
            del lines[line]
        case _:
            lines[line] = rng.choice([" " + lines[line], lines[line][1:]])
    return "\n".join(lines)
