"""Keeps other sites out of the console, and the console's pages from loading anything of theirs."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOCAL_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, our own forms would send `Origin: null`
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope))
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> str | None:
    """Any port will do in the Host, so that a forwarded one works. A foreign site is known by its name."""
    host = headers.get("host", "")
    name, _, port = host.lower().partition(":")
    if name not in _LOCAL_NAMES or (port and not port.isdigit()):
        return "The console answers only at 127.0.0.1 and localhost."
    own = f"http://{host}"
    if headers.get("origin", own if method in ("GET", "HEAD") else None) != own:
        return "The console takes this request only from its own pages."
    return None
