"""`tenagain app`: listening on this machine only."""

import gc
import socket
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn

from tenagain.app.guard import Guard
from tenagain.app.session import shiny_app
from tenagain.files.errors import InputError, Place

LOOPBACK, USUAL_PORT = "127.0.0.1", 8710


def serve(folder: Path, port: int | None, opens_browser: bool, tell: Callable[[str], None]) -> None:
    if not folder.is_dir():
        raise InputError("there is no such folder.", Place(str(folder)))
    with _listener(port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or small messages wait for more
        port = listener.getsockname()[1]
        app, address = Guard(shiny_app(folder.resolve()), port), f"http://{LOOPBACK}:{port}/"
        gc.freeze()  # or each full collection would walk all the libraries, and stall an answer
        tell(address)
        if opens_browser:
            webbrowser.open(address)
        config = uvicorn.Config(
            app, log_level="warning", timeout_graceful_shutdown=1, ws_per_message_deflate=False
        )
        uvicorn.Server(config).run([listener])


def _listener(port: int | None) -> socket.socket:
    """The usual port keeps links working from one day to the next."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        cause = f"this port cannot be used: {str(error.strerror).partition(' (')[0].lower()}. Choose another."
        raise InputError(cause, Place(f"--port {port}")) from None
