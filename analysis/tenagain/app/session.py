"""The Shiny app: events from the page go to the session state, and what that shows goes back."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from shiny import App, Inputs, Outputs, Session, reactive, ui

from tenagain.app.actions import ACTIONS, Action, Event, act, take_upload, upload
from tenagain.app.downloads import file_of
from tenagain.app.state import SessionState
from tenagain.app.view import facts_of, regions_of, render, status_of
from tenagain.app.work import logged_bug
from tenagain.files.text import confined_to

TICK_SECONDS = 0.25
"""How often the line about running work is brought up to date."""
PATIENCE_SECONDS = 0.15
"""The page waits this long for a first answer, so that a quick one neither flickers nor is slowed."""


class Page:
    def __init__(self, folder: Path, session: Session) -> None:
        self.session, self.news, loop = session, asyncio.Event(), asyncio.get_running_loop()

        def on_news() -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self.news.set)

        self.state = SessionState(folder, on_news)
        self.events = 0
        self.sent: dict[str, Any] = {}
        self.showing: asyncio.Task[None] | None = None

    def act(self, does: Action, event: Event) -> None:
        work = self.state.answering
        with confined_to(self.state.folder):
            act(self.state, does, event)
        self.showing = self.showing or asyncio.create_task(self._keep_showing())
        if work is self.state.answering:
            self.news.set()
        else:
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.news.set)

    async def download(self, kind: str | int) -> None:
        with confined_to(self.state.folder):
            file = file_of(self.state, kind)
        if file:
            await self.session.send_custom_message("download", {**file})

    def close(self) -> None:
        self.state.halt()
        if self.showing:
            self.showing.cancel()

    async def _keep_showing(self) -> None:
        while True:
            try:
                await asyncio.wait_for(self.news.wait(), TICK_SECONDS)
            except TimeoutError:
                if any(work.is_running for work in self.state.works):
                    await self._send({"status": status_of(self.state)})
                continue
            self.news.clear()
            if self.state.uploading and not self.state.uploading.is_running:
                self.act(take_upload, Event("spreadsheet"))
            with confined_to(self.state.folder):
                regions, facts = self._regions(), facts_of(self.state)
            self.state.try_offers()
            await self._send(regions, facts | {"events": self.events})
            if (reporting := self.state.reporting) and reporting.page:
                await self.download("html")
                self.state.reporting = None if self.state.reporting is reporting else self.state.reporting

    def _regions(self) -> dict[str, str]:
        try:
            return regions_of(self.state)
        except Exception as error:  # the YAML can still be edited and downloaded
            self.state.tab = "yaml"
            return {"panel": render("messages", messages=[logged_bug(error)])}

    async def _send(self, regions: dict[str, str], facts: dict[str, Any] | None = None) -> None:
        """The panel goes every time: its controls may have been changed on the page, and not taken up."""
        changed = {
            name: html for name, html in regions.items() if name == "panel" or self.sent.get(name) != html
        }
        self.sent |= changed
        if changed:
            await self.session.send_custom_message("show", {"regions": changed, "facts": facts})


def shiny_app(folder: Path) -> App:
    def server(input: Inputs, output: Outputs, session: Session) -> None:
        page = Page(folder, session)
        session.on_ended(page.close)

        @reactive.effect
        @reactive.event(input.event)
        async def _event() -> None:
            sent = input.event()
            page.events = sent["number"]
            if sent["action"] == "download":
                await page.download(sent["key"])
                page.news.set()
            else:
                page.act(ACTIONS[sent["action"]], Event(sent["control"], sent["key"], sent["value"]))

        @reactive.effect
        @reactive.event(input.spreadsheet)
        def _spreadsheet() -> None:
            (file,) = input.spreadsheet()
            page.act(upload, Event("spreadsheet", file["datapath"], file["name"]))

    editor = ui.input_code_editor("yaml", language="yaml", tab_size=2, word_wrap=True, fill=False).render()
    page = ui.page_html(render("page", editor=editor["html"]), extra_deps=editor["dependencies"])
    app = App(page, server, static_assets={"/static": Path(__file__).with_name("static")})
    # Shiny's one inline script turns on its own spinners. The page's policy would refuse it with an error.
    rendered: Any = app.ui
    rendered["html"] = re.sub(r"<script>[^<]*shinyBusy[^<]*</script>", "", str(rendered["html"]))
    return app
