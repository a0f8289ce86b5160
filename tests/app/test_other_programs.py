"""Downloads and the clipboard in Firefox, and our CSV in LibreOffice, where those are installed."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pytest

from app_states import downloaded, opened
from driving import running_app

pytestmark = [pytest.mark.slow, pytest.mark.thorough]


def eventually(find):
    for _ in range(600):
        with suppress(OSError):
            if found := find():
                return found
        time.sleep(0.1)
    raise TimeoutError


@pytest.fixture
def firefox(tmp_path):
    """Gives a function that sends one WebDriver command."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def send(path, method="POST", **body):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode(), method=method)
        request.add_header("Content-Type", "application/json")
        return json.load(build_opener(ProxyHandler({})).open(request))["value"]

    preferences = {
        "browser.download.folderList": 2, "browser.download.dir": str(tmp_path),
        "dom.events.testing.asyncClipboard": True,
    }  # fmt: skip
    wanted = {"alwaysMatch": {"moz:firefoxOptions": {"args": ["-headless"], "prefs": preferences}}}
    with subprocess.Popen(["geckodriver", "--port", str(port)]) as driver:
        try:
            session = eventually(lambda: send("", capabilities=wanted))["sessionId"]
            yield lambda path, **body: send(f"/{session}/{path}", **body)
            send(f"/{session}", "DELETE")
        finally:
            driver.kill()


@pytest.mark.skipif(not shutil.which("geckodriver"), reason="there is no geckodriver on the PATH")
def test_firefox_downloads_and_copies(firefox, tmp_path):
    def script(text):
        return firefox("execute/sync", script=f"return {text}", args=[])

    def click(button):
        eventually(lambda: script(f"!document.querySelector('{button}').disabled"))
        (element,) = firefox("element", using="css selector", value=button).values()
        firefox(f"element/{element}/click")

    with running_app(tmp_path) as address:
        firefox("url", url=address)
        eventually(lambda: script("document.querySelector('[data-stage=full]')?.textContent"))
        click("#csv")
        assert "total exactly 7,0.1666" in eventually(
            lambda: (tmp_path / "question.csv").read_text("utf-8-sig")
        )
        click("[data-do=report]")
        assert "2d6 averages 7.00" in eventually(lambda: (tmp_path / "question.html").read_text("utf-8"))
        click("#copy")
        eventually(lambda: "Copied" in script("document.getElementById('copied').textContent"))
        assert script("navigator.clipboard.readText()") == script("location.href") != address


@pytest.mark.skipif(not shutil.which("soffice"), reason="there is no LibreOffice on the PATH")
def test_libreoffice_reads_text_as_text_and_numbers_as_numbers(tmp_path):
    state = opened("ruleset: starwars\nroll: {}\nvary: {kůň: {šedý: {dice: 3}, '=1+1': {dice: 6}}}")
    (file := tmp_path / "results.csv").write_text(downloaded(state, "csv"), "utf-8")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    as_utf_8 = "--infilter=CSV:44,34,76"  # a person picks this in a dialog
    command = ["soffice", profile, "--headless", as_utf_8, "--convert-to", "xlsx", file]
    subprocess.run(command, cwd=tmp_path, check=True)
    header, *rows = openpyxl.load_workbook(file.with_suffix(".xlsx")).active.values
    assert header[:3] == ("kůň", "metric", "value")
    means = {label: round(value, 2) for label, metric, value, *_ in rows if metric == "successes"}
    assert means == {"šedý": 1, "'=1+1": 2}
