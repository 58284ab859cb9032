"""The Anthropic Messages API."""

import json

from tests.programs.model.script import Message, Request, text_of

ERROR_TYPES = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}


def read(number, path, body):
    messages = [Message(each["role"] == "assistant", text_of(each["content"])) for each in body["messages"]]
    return Request(number, body["model"], [tool["name"] for tool in body.get("tools", [])], messages, body)


def error(reply):
    return {
        "type": "error",
        "error": {"type": ERROR_TYPES.get(reply.status, "api_error"), "message": reply.text},
    }


def whole(request, reply):
    block = {"type": "text", "text": reply.text}
    if reply.tool:
        block = {
            "type": "tool_use",
            "id": f"toolu_{request.number}",
            "name": reply.tool,
            "input": reply.arguments,
        }
    return {
        "type": "message",
        "id": f"msg_{request.number}",
        "model": request.model,
        "role": "assistant",
        "content": [block],
        "stop_reason": "tool_use" if reply.tool else "end_turn",
        "usage": {
            "input_tokens": reply.usage.input,
            "cache_read_input_tokens": reply.usage.cache_read,
            "cache_creation_input_tokens": reply.usage.cache_write,
            "output_tokens": reply.usage.output,
        },
    }


def stream(request, reply):
    message = whole(request, reply)
    [block] = message["content"]
    if reply.tool:
        block["input"] = {}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(reply.arguments)}
    else:
        block["text"] = ""
        delta = {"type": "text_delta", "text": reply.text}
    # As with the hosted API, the output count is right only in the last events.
    start = {**message, "content": [], "stop_reason": None, "usage": {**message["usage"], "output_tokens": 1}}
    return [
        {"type": "message_start", "message": start},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": message["stop_reason"]},
            "usage": message["usage"],
        },
        {"type": "message_stop"},
    ]
