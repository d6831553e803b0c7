import argparse
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import client
from benchmarks.measuring import git
from benchmarks.tokens.chart import Point, chart
from benchmarks.tokens.recipes import RECIPES, Agent
from benchmarks.tokens.tasks import HALVES, KINDS, Task, check_against_source, is_found, load

TOKENIZER = "openai-community/gpt2"
TASKS_A_CONVERSATION = 10
_WATCHER_SECONDS = 3  # codegraph says that its index lags writes by about one.

Count = Callable[[str], int]


class Outcome(NamedTuple):
    tool: str
    repository: str
    kind: str
    facts: int
    found: int
    calls: int
    sent: int
    received: int
    schemas: float
    found_at_once: int  # By the first step.
    tokens_at_once: float

    @property
    def tokens(self) -> float:
        return self.sent + self.received + self.schemas


def token_counter() -> Count:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json")).compile()
    # GPT-2 spends a token on each space of an indent, and today's models do not. That would flatter short replies.
    return lambda text: len(
        tokenizer.encode(re.sub(r"[ \t]{2,}", "\t", text), padding=None, truncation=None).ids
    )


def prepared(source: Path, work: Path) -> Path:
    """A committed copy, since tools write into it. A copy from an earlier run keeps its indexes."""
    root = work / source.name
    if not root.exists():
        shutil.copytree(source, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        git(root, "init", "-q")
        (root / ".git/info").mkdir(exist_ok=True)
        (root / ".git/info/exclude").write_text(".slimdex/\n.codegraph/\n")
        git(root, "add", "-A")
        git(root, "commit", "-q", "-m", "corpus")
    git(root, "checkout", "-q", ".")
    return root


@contextmanager
def started(tool: str, root: Path, options: argparse.Namespace) -> Iterator[client.Client | None]:
    """Indexed in full, and with the shortest list of tools that its recipe can work with."""
    if tool == "ripgrep":
        yield None
        return
    if tool == "codepith":
        subprocess.run([*client.CODEPITH, "-C", str(root), "index"], check=True, capture_output=True)
        server = client.codepith(root, CODEPITH_PROFILE="lean", CODEPITH_NO_DEDUPE="1")
    elif tool == "slimdex-mcp":
        server = client.slimdex(options.slimdex, root, SLIMDEX_PROFILE="lean", SLIMDEX_NO_DEDUPE="1")
    else:
        if not (root / ".codegraph").exists():
            client.index_with_codegraph(options.codegraph, root)
        server = client.codegraph(options.codegraph, root)
    with server:
        yield server


def schema_tokens(tool: str, server: client.Client | None, count: Count) -> float:
    if server is None:
        return 0  # Every agent has the host's shell, reader and editor, so nobody pays for those.
    tools = server.request("tools/list")["tools"]
    if tool == "codegraph":
        tools = [
            each
            for each in tools
            if each["name"].partition("_")[2] in ("search", "explore", "callers", "node")
        ]
    shown = [{key: each[key] for key in ("name", "description", "inputSchema")} for each in tools]
    text = json.dumps(shown, separators=(",", ":"), ensure_ascii=False) + server.greeting.get(
        "instructions", ""
    )
    return count(text) / TASKS_A_CONVERSATION


def attempt(tool: str, task: Task, agent: Agent, schemas: float, count: Count) -> Outcome:
    originals = {edit.path: (agent.root / edit.path).read_text("utf-8") for edit in task.edits}
    wanted = dict(originals)
    for path, old, new in task.edits:
        wanted[path] = wanted[path].replace(old, new)
    for path in wanted if task.kind == "review" else ():
        (agent.root / path).write_text(wanted[path], "utf-8")
    if tool == "slimdex-mcp" and agent.client:
        agent.client.call("index_repo")  # It does not notice changes by itself. Not counted.
    if tool == "codegraph" and task.edits:
        time.sleep(_WATCHER_SECONDS)

    facts = len(task.facts) + (task.kind == "rewrite")
    progress = []
    for _ in RECIPES[tool](agent, task):
        found = sum(is_found(fact, agent.received, agent.known) for fact in task.facts)
        if task.kind == "rewrite":  # The last fact is that the file ends up right.
            found += (agent.root / task.path).read_text("utf-8") == wanted[task.path]
        progress.append((found, len(agent.sent)))
        if found == facts or task.kind == "rewrite":
            break
    for path, text in originals.items():
        (agent.root / path).write_text(text, "utf-8")
    sent, received = list(map(count, agent.sent)), list(map(count, agent.received))
    at_once, calls = progress[0]
    first = sum(sent[:calls] + received[:calls]) + schemas
    totals = (len(sent), sum(sent), sum(received), schemas)
    return Outcome(tool, task.repository, task.kind, facts, progress[-1][0], *totals, at_once, first)


def run(
    tool: str, root: Path, tasks: Sequence[Task], options: argparse.Namespace, count: Count
) -> list[Outcome]:
    known, outcomes = set(git(root, "ls-files", "-z").split("\0")), []
    with started(tool, root, options) as server:
        schemas = schema_tokens(tool, server, count)
        for task in sorted(tasks, key=lambda task: KINDS.index(task.kind)):
            agent = Agent(root, known, server)
            outcomes.append(attempt(tool, task, agent, schemas, count))
            if options.show:
                print("=====", outcomes[-1])
                for sent, received in zip(agent.sent, agent.received, strict=True):
                    print(f"> {sent[:200]}\n{received[: 0 if sent.startswith('read') else 6000]}")
    return outcomes


def report(outcomes: Sequence[Outcome]) -> list[Point]:
    tools = [tool for tool in RECIPES if any(each.tool == tool for each in outcomes)]
    points = []
    print(
        "| Tool | Facts found | Calls | Sent | Received | Schemas | Tokens a fact | First step: facts, tokens a fact |"
    )
    print("|---" * 8 + "|")
    for tool in tools:
        mine = [each for each in outcomes if each.tool == tool]
        facts, found, calls, sent, received, schemas, at_once, first = (
            sum(each) for each in [*zip(*mine, strict=True)][3:]
        )
        tokens = sent + received + schemas
        print(
            f"| {tool} | {found} of {facts} ({found / facts:.0%}) | {calls} | {sent:,} | {received:,} | {schemas:,.0f} "
            f"| {tokens / found:,.0f} | {at_once / facts:.0%}, {first / at_once:,.0f} |"
        )
        points.append(Point(tool, first / len(mine), at_once / facts, tokens / len(mine), found / facts))
    print(f"\n| Facts found, tokens a task | {' | '.join(tools)} |\n" + "|---" * (len(tools) + 1) + "|")
    for kind in KINDS:
        cells = []
        for tool in tools:
            mine = [each for each in outcomes if (each.tool, each.kind) == (tool, kind)]
            found, facts = sum(each.found for each in mine), sum(each.facts for each in mine)
            cells.append(f"{found}/{facts}, {sum(each.tokens for each in mine) / len(mine):,.0f}")
        print(f"| {kind} | {' | '.join(cells)} |")
    medians = (
        f"{tool} {statistics.median(each.tokens for each in outcomes if each.tool == tool):,.0f}"
        for tool in tools
    )
    print(f"\nMedian tokens a task: {', '.join(medians)}")
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description="Facts found against tokens spent.")
    parser.add_argument("corpora", type=Path, help="a folder that holds django, gin, gson and zod")
    parser.add_argument("--half", choices=HALVES, default="held_out")
    parser.add_argument("--slimdex", help="the command that starts slimdex-mcp")
    parser.add_argument("--codegraph", help="the codegraph command")
    parser.add_argument("--tools", nargs="+", choices=RECIPES, help="default: all that can be run")
    parser.add_argument(
        "--work", type=Path, help="keep the copies and each tool's results here, to rerun one tool"
    )
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    parser.add_argument("--show", action="store_true", help="print every call and reply")
    options = parser.parse_args()
    commands = {"slimdex-mcp": options.slimdex, "codegraph": options.codegraph}
    tasks, count = load(options.half), token_counter()
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.work or Path(scratch)).resolve()
        for name in dict.fromkeys(task.repository for task in tasks):
            root, own = (
                prepared(options.corpora / name, work),
                [task for task in tasks if task.repository == name],
            )
            for task in own:
                check_against_source(task, root)
            for tool in options.tools or [tool for tool in RECIPES if commands.get(tool, True)]:
                (work / f"{options.half}.{name}.{tool}.json").write_text(
                    json.dumps(run(tool, root, own, options, count))
                )
        outcomes = [
            Outcome(*row)
            for path in work.glob(f"{options.half}.*.json")
            for row in json.loads(path.read_text())
        ]
    points = report(outcomes)
    if options.chart:
        options.chart.write_text(chart(points, len(tasks)), "utf-8")


if __name__ == "__main__":
    main()
