"""A minimal MCP client on stdio, the same for codepith and its peers, so that it adds the same to each."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

CODEPITH = [sys.executable, "-P", "-m", "codepith"]

# codegraph reports usage and checks for updates unless told not to.
QUIET = {
    "DO_NOT_TRACK": "1",
    "CODEGRAPH_TELEMETRY": "0",
    "CODEGRAPH_NO_UPDATE_CHECK": "1",
    "CODEGRAPH_NO_DOWNLOAD": "1",
    "CODEGRAPH_NO_DAEMON": "1",
    "CODEGRAPH_NO_INSTALL_REFRESH": "1",
    "CODEGRAPH_MCP_TOOLS": "explore,node,search,callers,callees,impact,files,status",
}


class ToolFailed(Exception):
    pass


class Client:
    def __init__(self, command: Sequence[str], root: Path, env: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=root,
            env={**os.environ, **QUIET, **(env or {})},
        )
        self._ids = count(1)
        client = {"name": "benchmark", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        self.greeting = self.request("initialize", hello)
        self._send({"method": "notifications/initialized"})

    def request(self, method: str, params: Mapping[str, Any] | None = None) -> dict[str, Any]:
        assert self.process.stdout
        request_id = next(self._ids)
        self._send({"id": request_id, "method": method, "params": params or {}})
        while line := self.process.stdout.readline():
            reply = json.loads(line)
            if reply.get("id") == request_id and "method" not in reply:
                if "error" in reply:
                    raise ToolFailed(reply["error"]["message"])
                return dict(reply["result"])
        raise ConnectionError(f"{self.process.args} has exited")

    def call(self, tool: str, /, **arguments: Any) -> str:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        text = "\n".join(part["text"] for part in result["content"])
        if result.get("isError"):
            raise ToolFailed(text)
        return text

    def family(self) -> list[psutil.Process]:
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def memory(self) -> int:
        """Resident bytes of the server and all that it started."""
        total = 0
        for process in self.family():
            try:
                total += process.memory_info().rss
            except psutil.NoSuchProcess:
                continue
        return total

    def _send(self, message: Mapping[str, Any]) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.process.communicate(timeout=3)
        except subprocess.TimeoutExpired:
            for process in self.family():
                process.kill()
            self.process.communicate()


def codepith(root: Path, **env: str) -> Client:
    return Client([*CODEPITH, "serve", str(root)], root, env)


def slimdex(command: str, root: Path, **env: str) -> Client:
    return Client(shlex.split(command), root, {"SLIMDEX_ROOT": str(root), **env})


def index_with_codegraph(command: str, root: Path) -> None:
    subprocess.run(
        [*shlex.split(command), "init", "-y", str(root)],
        env={**os.environ, **QUIET},
        check=True,
        capture_output=True,
    )


def codegraph(command: str, root: Path) -> Client:
    return Client([*shlex.split(command), "serve", "--mcp", "--path", str(root)], root)
