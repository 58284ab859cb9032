"""Serves the console on loopback."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from docs_check.errors import DocsCheckError


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        why = "is taken, perhaps by another console" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise DocsCheckError(f"Port {port} {why}. Choose another with --port, or any free one with --port 0.") from None


def serve(app: ASGIApp, listener: socket.socket) -> None:
    settings = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", proxy_headers=False)
    uvicorn.Server(settings).run([listener])
