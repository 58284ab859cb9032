"""The OpenAI Chat Completions API."""

import json

from tests.programs.model.script import Message, Request, text_of

ERROR_CODES = {400: "invalid_request_error", 401: "invalid_api_key", 429: "rate_limit_exceeded"}


def read(number, path, body):
    messages = [Message(each["role"] == "assistant", text_of(each.get("content"))) for each in body["messages"]]
    tools = [tool[tool["type"]]["name"] for tool in body.get("tools", [])]
    return Request(number, body["model"], tools, messages, body)


def error(reply):
    code = ERROR_CODES.get(reply.status, "server_error")
    return {"error": {"type": code, "code": code, "message": reply.text}}


def whole(request, reply):
    message = {"role": "assistant", "content": reply.text}
    if reply.tool:
        function = {"name": reply.tool, "arguments": json.dumps(reply.arguments)}
        call = {"type": "function", "index": 0, "id": f"call_{request.number}", "function": function}
        message = {"role": "assistant", "content": None, "tool_calls": [call]}
    return {
        "object": "chat.completion",
        "id": f"chatcmpl-{request.number}",
        "created": 0,
        "model": request.model,
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if reply.tool else "stop"}],
        "usage": {
            "prompt_tokens": reply.usage.whole_input,
            "prompt_tokens_details": {"cached_tokens": reply.usage.cache_read},
            "completion_tokens": reply.usage.output,
            "completion_tokens_details": {"reasoning_tokens": reply.usage.reasoning},
            "total_tokens": reply.usage.whole_input + reply.usage.output,
        },
    }


def stream(request, reply):
    chunk = {**whole(request, reply), "object": "chat.completion.chunk"}
    [choice], usage = chunk.pop("choices"), chunk.pop("usage")
    return [
        {**chunk, "choices": [{"index": 0, "delta": choice.pop("message"), "finish_reason": None}]},
        {**chunk, "choices": [{**choice, "delta": {}}]},
        {**chunk, "choices": [], "usage": usage},
        "[DONE]",
    ]
