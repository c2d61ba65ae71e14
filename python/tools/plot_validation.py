"""Draws the points that the physics tests wrote: a picture for each page, a panel for each plot."""

import argparse
import math
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

FOUND, EXPECTED = "#d9531e", "#555555"
COLUMNS = 3


class Plot(NamedTuple):
    title: str
    source: str
    x_label: str
    y_label: str


class Point(NamedTuple):
    x: str
    found: float
    expected: float


def read_pages(path: Path) -> dict[str, dict[Plot, list[Point]]]:
    pages: dict[str, dict[Plot, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for line in path.read_text(encoding="utf-8").splitlines():
        page, *plot, x, found, expected = line.split("\t")
        pages[page][Plot(*plot)].append(Point(x, float(found), float(expected)))
    return pages


def draw_curve(axes: Axes, plot: Plot, points: list[Point]) -> None:
    rows = sorted((float(point.x), point.found, point.expected) for point in points)
    x, found, expected = zip(*rows, strict=True)
    axes.plot(x, expected, "-", color=EXPECTED, label=plot.source)
    axes.plot(x, found, "o", color=FOUND, markersize=4, label="Scoria")
    axes.set_xlabel(plot.x_label)


def draw_bars(axes: Axes, plot: Plot, points: list[Point]) -> None:
    labels, found, expected = zip(*sorted(points), strict=True)
    places = range(len(points))
    for shift, values, color, name in (
        (-0.18, expected, EXPECTED, plot.source),
        (0.18, found, FOUND, "Scoria"),
    ):
        bars = axes.bar([place + shift for place in places], values, 0.34, color=color, label=name)
        axes.bar_label(bars, fmt="%.4g", fontsize=8)
    axes.set_xticks(places, labels)
    axes.set_xlim(-0.8, len(points) - 0.2)
    axes.margins(y=0.4)


def draw_page(plots: dict[Plot, list[Point]]) -> Figure:
    rows, columns = math.ceil(len(plots) / COLUMNS), min(len(plots), COLUMNS)
    figure = Figure(figsize=(4 * columns, 3 * rows), layout="constrained")
    for index, (plot, points) in enumerate(sorted(plots.items()), start=1):
        axes = figure.add_subplot(rows, columns, index)
        (draw_curve if plot.x_label else draw_bars)(axes, plot, points)
        axes.set(title=plot.title, ylabel=plot.y_label)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, fontsize=8)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("points", type=Path, help="the file that SCORIA_PLOTS named")
    parser.add_argument("folder", type=Path, help="where the pictures go")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    for page, plots in read_pages(options.points).items():
        draw_page(plots).savefig(options.folder / f"{page}.png", dpi=80)
        print(options.folder / f"{page}.png")


if __name__ == "__main__":
    main()
