"""The Gemini generateContent API."""

from tests.programs.model.script import Message, Request, text_of

ERROR_STATUSES = {400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED"}


def read(number, path, body):
    model = path.split("/")[-1].split(":")[0]
    messages = [Message(each["role"] == "model", text_of(each["parts"])) for each in body["contents"]]
    tools = [tool["name"] for group in body.get("tools", []) for tool in group.get("functionDeclarations", [])]
    return Request(number, model, tools, messages, body)


def error(reply):
    status = ERROR_STATUSES.get(reply.status, "INTERNAL")
    return {"error": {"code": reply.status, "status": status, "message": reply.text}}


def whole(request, reply):
    part = {"functionCall": {"name": reply.tool, "args": reply.arguments}} if reply.tool else {"text": reply.text}
    return {
        "modelVersion": request.model,
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {
            "promptTokenCount": reply.usage.whole_input,
            "cachedContentTokenCount": reply.usage.cache_read,
            "candidatesTokenCount": reply.usage.output - reply.usage.reasoning,
            "thoughtsTokenCount": reply.usage.reasoning,
            "totalTokenCount": reply.usage.whole_input + reply.usage.output,
        },
    }


def stream(request, reply):
    return [whole(request, reply)]
