"""How often one `context_pack` call on Django holds all the lines that answer a question.

python -m benchmarks.packs DJANGO
"""

import argparse
import json
import subprocess
from pathlib import Path

from benchmarks import client

QUESTIONS = Path(__file__).with_name("data") / "pack_questions.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("django", type=Path, help="a copy of Django 5.2's source")
    parser.add_argument("--half", choices=("tuning", "held_out"), default="held_out")
    parser.add_argument("--slimdex", help="measure slimdex-mcp, started by this command, instead")
    parser.add_argument("--show", action="store_true", help="print the packs that fall short")
    options = parser.parse_args()
    root = options.django.resolve()
    questions = json.loads(QUESTIONS.read_text("utf-8"))[options.half]
    if not options.slimdex:
        subprocess.run([*client.CODEPITH, "-C", str(root), "index"], check=True, capture_output=True)
    answered = characters = 0
    with client.slimdex(options.slimdex, root) if options.slimdex else client.codepith(root) as server:
        server.call("index_repo")
        for each in questions:
            source = (root / each["path"]).read_text("utf-8")
            if not all(line in source for line in each["lines"]):
                raise SystemExit(f"{each['path']} is not at the labelled revision")
            pack = server.call("context_pack", query=each["question"])
            is_answered = each["path"] in pack and all(line in pack for line in each["lines"])
            answered, characters = answered + is_answered, characters + len(pack)
            if options.show and not is_answered:
                print(f"===== {each}\n{pack}")
    print(
        f"{answered} of {len(questions)} answered, in {characters // len(questions):,} characters on average"
    )


if __name__ == "__main__":
    main()
