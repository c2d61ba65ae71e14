"""Plots the front of a dam break against the experiment of Martin and Moyce.

J. C. Martin and W. J. Moyce, Phil. Trans. R. Soc. Lond. A 244 (1952) 312-324. In their units, a
column of width a and height 2a has its front at Z = z / a at the time T = t sqrt(2g / a).
"""

import argparse
import csv
import math
from pathlib import Path

import numpy as np
import scoria
from matplotlib.figure import Figure
from numpy.typing import NDArray

type Curve = NDArray[np.float64]
"""Rows of T and Z."""

WIDTH, GRAVITY, LAST_TIME = 0.5, 9.81, 4
GATE_DELAY = 0.175  # In T. The experiment's gate took time to lift.


def simulate(spacing: float) -> tuple[Curve, NDArray[np.float32]]:
    """The front, and the particles' x, y and speed halfway through."""
    tank = scoria.Bounds((0, 0, -0.1), (4, 1.5, 0.1))
    with scoria.World(
        scoria.WorldDef(has_walls=True, walls=tank, particle_spacing=spacing)
    ) as world:
        box = scoria.ShapeDef(kind=scoria.SHAPE_BOX, size=(WIDTH, 2 * WIDTH, 0.2))
        column = scoria.Region(world.shape_create(box), (WIDTH / 2, WIDTH, 0), (0, 0, 0, 1))
        world.liquid_fill(None, column)
        front = [(GATE_DELAY, 1.0)]
        while front[-1][0] < LAST_TIME:
            if front[-1][0] < LAST_TIME / 2:
                view = world.particles_map(scoria.PARTICLE_POSITION | scoria.PARTICLE_VELOCITY)
                speed = np.linalg.norm(view.velocity, axis=1)
                particles = np.column_stack([view.position[:, :2], speed])
            world.step()
            time = world.stats().time * math.sqrt(2 * GRAVITY / WIDTH) + GATE_DELAY
            line = world.query_line((0, spacing / 2, 0), (4, spacing / 2, 0))
            front.append((time, line.reach / WIDTH))
    return np.array(front), particles


def read_experiment(path: Path) -> Curve:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.DictReader(file)
        if not {"T", "Z"} <= set(rows.fieldnames or []):
            raise ValueError(f"{path} needs the columns T and Z")
        points = np.array([(float(row["T"]), float(row["Z"])) for row in rows]).reshape(-1, 2)
    return points[points[:, 0] <= LAST_TIME]


def plot(front: Curve, particles: NDArray[np.float32], experiment: Curve | None) -> Figure:
    figure = Figure(figsize=(11, 4), layout="constrained")
    graph, picture = figure.subplots(1, 2)
    graph.plot(*front.T, label=f"Scoria, delayed by {GATE_DELAY} for the gate")
    if experiment is not None:
        graph.plot(*experiment.T, "ko", markersize=4, label="Martin and Moyce (1952)")
    graph.set(title="The front", xlabel="T = t √(2g / a)", ylabel="Z = z / a")
    graph.legend()
    dots = picture.scatter(particles[:, 0], particles[:, 1], c=particles[:, 2], s=4)
    picture.set(title=f"At T = {LAST_TIME / 2:g}", xlabel="m", ylabel="m", aspect="equal")
    figure.colorbar(dots, label="m/s")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the file to write, such as front.png")
    parser.add_argument("--experiment", type=Path, help="a CSV file with the columns T and Z")
    parser.add_argument("--spacing", type=float, default=0.02, help="of the particles, in metres")
    options = parser.parse_args()
    try:
        experiment = read_experiment(options.experiment) if options.experiment else None
        if experiment is None:
            print("No --experiment was given, so Scoria is plotted alone.")
        plot(*simulate(options.spacing), experiment).savefig(options.picture)
    except (OSError, ValueError, scoria.Error) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
