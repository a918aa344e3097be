"""The board's two routes, behind its token, and the server that runs them."""

import asyncio
import secrets
import socket
import threading
from collections.abc import Callable
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from whist_score.views.html.page import board_page, policy
from whist_score.web import address
from whist_score.web.feed import Feed

_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]


class Board:
    """Listens from the moment that it is made, so its address can be shown at once."""

    def __init__(self, port: int | None, lan: bool, game_id: Callable[[], str | None]) -> None:
        hosts = address.lan_addresses() if lan else [address.LOOPBACK]
        self._listener = address.listen("0.0.0.0" if lan else address.LOOPBACK, port)
        self._token = secrets.token_urlsafe(16)
        self._feed = Feed(game_id)
        self._thread: threading.Thread | None = None
        self.lan = lan
        port = self._listener.getsockname()[1]
        self.url, *self.others = (f"http://{host}:{port}/{self._token}/" for host in hosts)
        app = Starlette(routes=[Route("/{path:path}", self._respond)])
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
            headers=[*_HEADERS, ("Content-Security-Policy", policy(live=True))],
        )
        self._server = _Server(config, self._feed)

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        # Windows's own loop closes the listening socket when one client resets as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_unless_a_lost_client)
            runner.run(self._serve())

    def start(self) -> None:
        self._thread = threading.Thread(target=self.run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._server.should_exit = True
        if self._thread:
            self._thread.join(timeout=2)

    async def _serve(self) -> None:
        self._feed.refresh()
        watching = asyncio.create_task(self._feed.watch())
        try:
            await self._server.serve([self._listener])
        finally:
            watching.cancel()

    async def _respond(self, request: Request) -> Response:
        token, _slash, rest = request.path_params["path"].partition("/")
        if secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            if not rest:
                self._feed.refresh()
                return HTMLResponse(board_page(self._feed.content))
            if rest == "events":
                return StreamingResponse(self._feed.events(), media_type="text/event-stream")
        return PlainTextResponse("404", status_code=404)


def _unless_a_lost_client(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, feed: Feed) -> None:
        super().__init__(config)
        self._feed = feed

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._feed.close()
        await super().shutdown(sockets)
