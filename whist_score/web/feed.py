"""The board's content, drawn once for each change however many are watching."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from whist_score import scorer
from whist_score.errors import NoSuchGame, WhistError
from whist_score.game.journal import Game
from whist_score.i18n import _
from whist_score.views.html.page import board_content

_POLL_SECONDS = 0.1
_BEAT_SECONDS = 2


class Feed:
    def __init__(self, game_id: Callable[[], str | None]) -> None:
        """`game_id` says which game to show now. With None, it is whichever is current."""
        self.content = ""
        self._game_id = game_id
        self._shown: Game | str | None = None
        self._event = b""
        self._changed = asyncio.Event()
        self._closed = False

    def refresh(self) -> None:
        found = self._look()
        if found is not self._shown and found != self._shown:
            content = board_content(None, found) if isinstance(found, str) else board_content(found)
            lines = "".join(f"data: {line.strip()}\n" for line in content.split("\n"))
            self.content, self._event = content, f"event: board\n{lines}\n".encode()
            self._wake()
        self._shown = found

    async def watch(self) -> None:
        while not self._closed:
            self.refresh()
            await asyncio.sleep(_POLL_SECONDS)

    async def events(self) -> AsyncIterator[bytes]:
        """One viewer's stream: the board now, then each change, with beats between."""
        sent = None
        while not self._closed:
            changed, latest = self._changed, self._event
            yield b"event: beat\ndata: .\n\n" if latest is sent else latest
            sent = latest
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _BEAT_SECONDS)

    def close(self) -> None:
        """End every viewer's stream, which the server would otherwise wait for."""
        self._closed = True
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _look(self) -> Game | str:
        """The game, or a notice. An error's own text has a path in it, which viewers never see."""
        try:
            return scorer.load(self._game_id())
        except NoSuchGame:
            return _("Waiting for a game to begin.")
        except WhistError:
            return _("The game cannot be read. The scorekeeper's computer says why.")
