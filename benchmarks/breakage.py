"""Puts real commits to changed_files: whole, to count false alarms, and spoilt, to count the places that it names.

    python -m benchmarks.breakage TASKS MIRRORS WORK [--part tuning] [--only APPLICATION...] [--again]

A commit is applied to its parent with all its files, tests too. Any break, possible break or unused import is an
alarm. `breakage_cases` spoils it in up to two ways of each kind. Few of the chosen commits update a caller, so every
other commit of the range that does gives such cases too. The oldest quarter of each range is for tuning, and the rest
is held out. Results are kept in WORK, so a run that is stopped goes on where it was, unless `--again` is given.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from functools import cache
from pathlib import PurePath
from unittest import mock

from benchmarks.breakage_cases import LANGUAGES, Case, Version, caller_cases, import_cases
from benchmarks.commits import Application, add_arguments, applications
from benchmarks.measuring import git
from codepith import Project

TRANSLATIONS = ("*.po", "*.xlf")  # Large, and changed by most commits of some ranges.
MOST_CASES = 2
MOST_FILES = 12  # Of a commit that is searched for a caller's update.
# A removed line that starts a function, or a changed line among the parameters that follow one.
_START = r"[ \t]*(?:export )?(?:async )?(?:func |def |function |(?:const|p\w+) \w+(?: = )?(?:async )?\()"
SIGNATURE_EDIT = re.compile(rf"(?m)^-{_START}|^ {_START}.*(?<=\()\n(?: [^)\n]*\n)*[-+]")


def versions_of(application: Application, commit: str) -> list[Version]:
    def text(revision: str, path: str) -> bytes:
        command = ["git", "show", f"{revision}:{path}"]
        return subprocess.run(command, cwd=application.root, capture_output=True, check=False).stdout

    paths = git(application.root, "diff", "--name-only", "--no-renames", "-z", f"{commit}^", commit).split(
        "\0"
    )
    paths = [path for path in paths if PurePath(path).suffix in LANGUAGES]
    return [Version(path, text(f"{commit}^", path), text(commit, path)) for path in paths]


@cache
def may_update_a_caller(application: Application, commit: str) -> bool:
    """A quick test, which spares parsing most commits: whether it edits a function's header."""
    files = [f"*{suffix}" for suffix in LANGUAGES]
    diff = git(
        application.root,
        "diff",
        "-U6",
        "--no-renames",
        "--diff-filter=MD",
        f"{commit}^",
        commit,
        "--",
        *files,
    )
    return diff.count("\ndiff --git") < MOST_FILES and SIGNATURE_EDIT.search(diff) is not None


def consequences(project: Project, commit: str) -> dict:
    return project.call("changed_files", base=f"{commit}^", limit=200).data["consequences"]


def verdict_on(application: Application, project: Project, commit: str, case: Case) -> str:
    """The verdict: certain, possible or missed."""
    file = application.root / case.path
    whole = file.read_bytes()
    file.write_bytes(case.text)
    try:
        broken = consequences(project, commit)["broken"]
    finally:
        file.write_bytes(whole)
    for each in broken:
        is_at_place = any(site["path"] == case.path and site["line"] in case.lines for site in each["sites"])
        if is_at_place and (case.kind == "caller" or each["symbol"] == case.name):
            return "certain" if each["certain"] else "possible"
    return "missed"


def measure(application: Application, project: Project, commit: str, is_chosen: bool) -> dict:
    versions = versions_of(application, commit)
    kinds = [[*caller_cases(versions)] if may_update_a_caller(application, commit) else []]
    kinds += [[case for each in versions for case in import_cases(each)]] if is_chosen else []
    cases = [case for kind in kinds for case in random.Random(0).sample(kind, min(len(kind), MOST_CASES))]
    row = {"application": application.name, "commit": commit, "cases": []}
    if cases or is_chosen:
        application.check_out(commit, without=TRANSLATIONS)
    if is_chosen:
        found = consequences(project, commit)
        row |= {"broken": found["broken"], "unused": found["unused_imports"], "retyped": found["retyped"]}
    for case in cases:
        verdict = verdict_on(application, project, commit, case)
        language = LANGUAGES[PurePath(case.path).suffix]
        row["cases"].append([case.kind, language, verdict, case.name, f"{case.path}:{min(case.lines)}"])
    return row


def report(rows: list[dict]) -> None:
    chosen = [row for row in rows if "broken" in row]
    for row in rows:
        place = f"{row['application']} {row['commit'][:10]}"
        for each in row.get("broken", ()):
            site = each["sites"][0] if each["sites"] else {"path": "", "line": "", "doubt": ""}
            verdict = "broken" if each["certain"] else "possible"
            print(
                place, verdict, each["symbol"], each["cause"], f"{site['path']}:{site['line']}", site["doubt"]
            )
        if row.get("unused"):
            print(place, "unused", row["unused"])
        for case in (each for each in row["cases"] if each[2] == "missed"):
            print(place, *case)
    alarms = sum(bool(row["broken"] or row["unused"]) for row in chosen)
    certain = sum(any(each["certain"] for each in row["broken"]) for row in chosen)
    retyped = sum(bool(row["retyped"]) for row in chosen)
    print(f"\n{len(chosen)} commits; {alarms} with an alarm, {certain} of them certain")
    print(f"{retyped} list calls that meet a new type as not checked")
    print("\n| Withheld | Language | Cases | Named | As certain |\n" + "|---" * 5 + "|")
    counts = Counter(tuple(case[:3]) for row in rows for case in row["cases"])
    for key in sorted({key[:2] for key in counts}):
        sure, guessed, missed = (counts[*key, verdict] for verdict in ("certain", "possible", "missed"))
        total = sure + guessed + missed
        print(f"| {key[0]} | {key[1]} | {total} | {(sure + guessed) / total:.0%} | {sure / total:.0%} |")


# Files are parsed in this process. A worker would compile every query again for each step, which takes longer.
@mock.patch.multiple("codepith.index.refresh.dispatch", _IN_PLACE_FILES=10**9, _IN_PLACE_FILE_BYTES=10**9)
def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_arguments(parser)
    parser.add_argument("--part", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--again", action="store_true")
    args = parser.parse_args()
    rows = []
    for application in applications(args):
        span, chosen = f"{application.base}..{application.tip}", {each.id for each in application.commits()}
        ids = git(application.root, "rev-list", "--no-merges", "--topo-order", "--reverse", span).split()
        ids = ids[: len(ids) // 4] if args.part == "tuning" else ids[len(ids) // 4 :]
        saved = args.work / f"breakage-{application.name}-{args.part}.jsonl"
        done = (
            [*map(json.loads, saved.read_text("utf-8").splitlines())]
            if saved.exists() and not args.again
            else []
        )
        with Project(application.root) as project, saved.open("a" if done else "w", encoding="utf-8") as log:
            for commit in ids[ids.index(done[-1]["commit"]) + 1 if done else 0 :]:
                if commit in chosen or may_update_a_caller(application, commit):
                    done.append(measure(application, project, commit, commit in chosen))
                    print(json.dumps(done[-1]), file=log, flush=True)
        rows += done
    report(rows)


if __name__ == "__main__":
    main()
