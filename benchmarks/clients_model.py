"""A scripted model on the loopback address, so that an agent runs with no account.

It makes the given tool calls in its first turn, and then stops. It speaks Anthropic's Messages and OpenAI's Responses.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

Event = dict[str, Any]
_CALL_ID = "call_scripted"


class ToolCall(NamedTuple):
    name: str
    arguments: dict[str, Any]
    namespace: str = ""


class Model(NamedTuple):
    address: str
    requests: list[str]

    def was_told(self, text: str) -> bool:
        return any(text in request for request in self.requests)


@contextmanager
def scripted_model(*calls: ToolCall) -> Iterator[Model]:
    requests: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
            requests.append(body)
            due = calls if _CALL_ID not in body and '"tools"' in body else ()
            events = _responses(due) if "/responses" in self.path else _messages(due)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events:
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

        def log_message(self, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Model(f"http://127.0.0.1:{server.server_port}", requests)
        finally:
            server.shutdown()


def _messages(calls: tuple[ToolCall, ...]) -> Iterator[Event]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "msg", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    blocks = [
        (
            {"type": "tool_use", "id": f"{_CALL_ID}{number}", "name": call.name, "input": {}},
            {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)},
        )
        for number, call in enumerate(calls)
    ] or [({"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."})]
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {
        "type": "message_delta",
        "delta": {"stop_reason": "tool_use" if calls else "end_turn"},
        "usage": usage,
    }
    yield {"type": "message_stop"}


def _responses(calls: tuple[ToolCall, ...]) -> Iterator[Event]:
    yield {"type": "response.created", "response": {"id": "response"}}
    items = [
        {"type": "function_call", "call_id": f"{_CALL_ID}{number}", "name": call.name}
        | {"namespace": call.namespace, "arguments": json.dumps(call.arguments)}
        for number, call in enumerate(calls)
    ] or [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}]
    yield from ({"type": "response.output_item.done", "item": item} for item in items)
    yield {"type": "response.completed", "response": {"id": "response"}}
