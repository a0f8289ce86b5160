"""Any page that the user visits can send requests to a local port. Only our own page's get through."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        ending = "" if port == 80 else f":{port}"
        self.app, self.hosts = app, {f"127.0.0.1{ending}", f"localhost{ending}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = _POLICY
            await send(message)

        if scope["type"] == "lifespan" or self._is_our_own(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("This app answers only its own page.", 403)(scope, receive, send)

    def _is_our_own(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self.hosts and all(origin == f"http://{host}" for origin in headers.getlist("origin"))
