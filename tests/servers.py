"""Real server processes, spoken to with plain JSON-RPC so that tests can use threads and signals."""

import json
import os
import subprocess
import sys
from itertools import count

COMMAND = [sys.executable, "-P", "-m", "codepith"]


class Server:
    def __init__(self, root=None, *flags, env=None, cwd=None, command=COMMAND):
        self.process = subprocess.Popen(
            [*command, "serve", *([str(root)] if root else []), *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(env or {})},
            cwd=cwd,
        )
        self._ids = count(1)
        client = {"name": "test", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        self.greeting = self.request("initialize", hello)["result"]
        self.send({"method": "notifications/initialized"})

    def send(self, message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def request(self, method, params=None):
        request_id = next(self._ids)
        self.send({"id": request_id, "method": method, "params": params or {}})
        while True:
            reply = json.loads(self.process.stdout.readline())
            if reply.get("id") == request_id:
                return reply

    def attempt(self, tool, /, **arguments):
        """Whether the call failed, and its text."""
        result = self.request("tools/call", {"name": tool, "arguments": arguments})["result"]
        return bool(result.get("isError")), result["content"][0]["text"]

    def call(self, tool, /, **arguments):
        failed, text = self.attempt(tool, **arguments)
        assert not failed, text
        return text

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()


def run_cli(root, *arguments, **options):
    command = [*COMMAND, "-C", str(root), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)
