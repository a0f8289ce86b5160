"""Moving a slider over an exact attack, against Matplotlib drawing the same chart from known numbers."""

import io
from itertools import cycle

from matplotlib.figure import Figure

import tenagain
from timing import best_times, show_ratio

SCENARIO = {
    "ruleset": "starwars",
    "attack": {"target": {"defense": 2, "health": 7}},
    "sweep": {"attacker.pool": "2..12", "attacker.weapon": ["vibro_weapon", "energy_pike", "lightsaber"]},
}


def matplotlib_alone(lines: dict) -> None:
    figure = Figure(figsize=(8.6, 4.8), layout="constrained")
    ax = figure.subplots()
    for label, (xs, ys) in lines.items():
        ax.plot(xs, ys, marker="o", label=label)
    ax.set(xlabel="Attacker pool", ylabel="Mean damage")
    ax.grid(axis="y")
    figure.suptitle("Mean damage, by attacker pool and attacker weapon")
    figure.legend(title="Attacker weapon", loc="outside lower center", ncols=3)
    figure.savefig(io.BytesIO(), format="png", dpi=90, pil_kwargs={"compress_level": 1})


def main() -> None:
    by_weapon = tenagain.run(SCENARIO).wide().groupby("attacker.weapon")
    lines = {name: (rows["attacker.pool"].tolist(), rows["damage"].tolist()) for name, rows in by_weapon}
    slider = tenagain.explore(SCENARIO, controls={"target.defense": range(5)}).children[0].children[1]
    positions = cycle("01234")
    rivals = {
        "slider": lambda: setattr(slider, "value", next(positions)),
        "alone": lambda: matplotlib_alone(lines),
    }
    times = best_times(rivals, rounds=15)
    print(f"A slider over 33 exact attacks, from its move to the new picture: {1e3 * times['slider']:.0f} ms")
    show_ratio("against Matplotlib drawing that chart alone", times["slider"] / times["alone"])
