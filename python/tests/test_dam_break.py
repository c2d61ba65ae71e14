from pathlib import Path

import numpy as np
import pytest

MEASURED = Path(__file__).parents[3] / "shared/reference/martin_moyce_1952.csv"


@pytest.mark.skipif(not MEASURED.exists(), reason=f"there is no {MEASURED}")
def test_the_example_plots_a_front_that_follows_the_experiment(tmp_path):
    import plot_dam_break as example  # Matplotlib is slow to load.

    front, particles = example.simulate(spacing=0.025)
    measured = example.read_experiment(MEASURED)
    time, distance = measured[measured[:, 0] >= 1].T
    assert len(time) > 10
    # As in the validation tests. The published series differ among themselves by 4%.
    assert np.interp(time, *front.T) == pytest.approx(distance, rel=0.15)
    example.plot(front, particles, measured).savefig(tmp_path / "front.png")
    assert (tmp_path / "front.png").read_bytes().startswith(b"\x89PNG")
