"""A scripted model on loopback, served by a thread of the test's own process."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.programs.model import anthropic, gemini, openai_chat, openai_responses
from tests.programs.model.script import Reply, in_order

# Each API is a module with the functions read, whole, stream and error.
APIS = {
    "/messages": anthropic,
    "/responses": openai_responses,
    "/chat/completions": openai_chat,
    ":generateContent": gemini,
    ":streamGenerateContent": gemini,
}


class ScriptedModel(ThreadingHTTPServer):
    """Serves inside a `with` block, and on leaving it raises what a script raised."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self._failures = []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.play([])

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()
        if self._failures:
            raise self._failures[0]

    def play(self, script):
        self._script = script if callable(script) else in_order(script)

    def answer(self, api, path, body):
        with self._lock:
            request = api.read(len(self.requests), path, body)
            self.requests.append(request)
        step = self._script
        try:
            while callable(step):
                step = step(request)
        except Exception as failure:
            self._failures.append(failure)
            # The programs retry a dropped connection for minutes, but not a 400.
            step = Reply(f"The script failed: {failure!r}", status=400)
        self._closing.wait(step.delay)
        return request, step

    def handle_error(self, request, client_address):
        # A program that is stopped while it waits for a reply is no failure of the model.
        if not isinstance(sys.exception(), ConnectionError):
            self._failures.append(sys.exception())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def do_POST(self):
        path = urlsplit(self.path).path
        content = self.rfile.read(int(self.headers["Content-Length"]))
        api = next((api for ending, api in APIS.items() if path.endswith(ending)), None)
        if api is None:
            self.send_error(404)
            return
        request, reply = self.server.answer(api, path, json.loads(content))
        if reply.status != 200:
            self.send(reply, "application/json", json.dumps(api.error(reply)))
        elif request.body.get("stream") or path.endswith(":streamGenerateContent"):
            self.send(reply, "text/event-stream", "".join(map(frame, api.stream(request, reply))))
        else:
            self.send(reply, "application/json", json.dumps(api.whole(request, reply)))

    def send(self, reply, content_type, text):
        content = text.encode()
        headers = {"Content-Type": content_type, "Content-Length": len(content), **(reply.headers or {})}
        self.send_response(reply.status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def frame(event):
    """One server-sent event."""
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
