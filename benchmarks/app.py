"""From a moved slider in Chromium to the first answer on the page, against Matplotlib drawing that chart."""

import io
import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from playwright.sync_api import Page, sync_playwright

import tenagain
from timing import show_ratio

ROUNDS = 15
ATTACK = """
ruleset: starwars
attack: {target: {defense: 2, health: 7}}
sweep: {attacker.pool: 2..12, attacker.weapon: [vibro_weapon, energy_pike, lightsaber]}
"""
FIGHT = """
ruleset: starwars
fight: {sides: {jedi: {knight: {from: jedi_knight, weaponry: 3}}, empire: {troopers: stormtrooper}}}
sweep: {troopers.count: 1..4}
"""
MOVE = """position => new Promise(done => {
    const slider = document.querySelector("#panel input[type=range]");
    const old = document.querySelector("#answer svg");
    const started = performance.now();
    new MutationObserver((_, observer) => {
        if (document.querySelector("#answer svg") === old) return;
        observer.disconnect();
        done(performance.now() - started);
    }).observe(document.getElementById("answer"), {childList: true, subtree: true});
    slider.value = position;
    slider.dispatchEvent(new Event("change", {bubbles: true}));
})"""


def matplotlib_alone(chart: Axes) -> Callable[[], float]:
    """The same lines, labels and legend from known numbers, as SVG, which is what the app shows."""
    figure = chart.get_figure(root=True)
    lines = [(*line.get_data(), line.get_label()) for line in chart.lines]

    def seconds() -> float:
        started = perf_counter()
        ax = Figure(figsize=figure.get_size_inches(), layout="constrained").subplots()
        for xs, ys, label in lines:
            ax.plot(xs, ys, marker="o", label=label)
        ax.set(xlabel=chart.get_xlabel(), ylabel=chart.get_ylabel(), xticks=chart.get_xticks())
        ax.grid(axis="y")
        if figure.legends:
            ax.figure.legend(title="Weapon", loc="outside lower center", ncols=3)
        ax.figure.savefig(io.StringIO(), format="svg")
        return perf_counter() - started

    return seconds


def settle(page: Page) -> None:
    page.wait_for_selector("#workspace[aria-busy=false] #status .done", timeout=300_000)


def measure(page: Page, what: str, text: str, folder: str) -> None:
    (file := Path(folder, "question.yaml")).write_text(f"title: {what}{text}")
    page.get_by_role("button", name="Questions").click()
    page.get_by_role("button", name=what).click()
    settle(page)
    alone, positions, pairs = matplotlib_alone(tenagain.run(file).plot()), cycle((1, 4)), []
    for _ in range(ROUNDS):
        ours = page.evaluate(MOVE, next(positions)) / 1000
        settle(page)
        pairs.append((ours, alone()))
    ours, theirs = map(median, zip(*pairs, strict=True))
    print(f"The app, {what}: from a moved slider to the first answer in the page, {1e3 * ours:.0f} ms")
    show_ratio("against Matplotlib drawing that chart alone", ours / theirs)


def main() -> None:
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        print("The app is not measured: there is no Chromium on the PATH.")
        return
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "tenagain", "app", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as app:
            try:
                quiet = ["--disable-background-networking", "--disable-component-update"]
                page = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
                page.goto(app.stdout.readline().strip())
                settle(page)
                measure(page, "33 exact attacks", ATTACK, folder)
                measure(page, "a knight against one to four troopers", FIGHT, folder)
            finally:
                app.kill()
