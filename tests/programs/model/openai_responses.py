"""The OpenAI Responses API."""

import json

from tests.programs.model import openai_chat
from tests.programs.model.script import Message, Request, text_of

error = openai_chat.error


def read(number, path, body):
    messages = [
        Message(item.get("role") == "assistant" or item.get("type", "").endswith("_call"), text_of(item))
        for item in body["input"]
    ]
    # Tools are offered at the top of the request, or by an item of the input.
    offers = [body, *body["input"]]
    tools = [tool.get("name", tool["type"]) for offer in offers for tool in offer.get("tools") or []]
    return Request(number, body["model"], tools, messages, body)


def whole(request, reply):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": reply.text}]}
    if reply.tool:
        item = {
            "type": "function_call",
            "call_id": f"call_{request.number}",
            "name": reply.tool,
            "arguments": json.dumps(reply.arguments),
        }
    if isinstance(reply.arguments, str):  # a tool that takes free text
        item = {"type": "custom_tool_call", "call_id": item["call_id"], "name": reply.tool, "input": reply.arguments}
    usage = reply.usage
    return {
        "object": "response",
        "id": f"resp_{request.number}",
        "status": "completed",
        "output": [{"id": f"item_{request.number}", **item}],
        "usage": {
            "input_tokens": usage.whole_input,
            "input_tokens_details": {
                "cached_tokens": usage.cache_read,
                "cache_write_tokens": usage.cache_write,
            },
            "output_tokens": usage.output,
            "output_tokens_details": {"reasoning_tokens": usage.reasoning},
            "total_tokens": usage.whole_input + usage.output,
        },
    }


def stream(request, reply):
    response = whole(request, reply)
    return [
        {"type": "response.created", "response": {"id": response["id"]}},
        {"type": "response.output_item.done", "output_index": 0, "item": response["output"][0]},
        {"type": "response.completed", "response": response},
    ]
