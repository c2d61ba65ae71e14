import pytest
import scoria


@pytest.fixture
def world():
    with scoria.World(host=scoria.HostDef(threads=1)) as made:
        yield made


@pytest.fixture
def cube(world):
    """A region 0.1 m across, half a metre up."""
    shape = world.shape_create(scoria.ShapeDef(kind=scoria.SHAPE_BOX, size=(0.1, 0.1, 0.1)))
    return scoria.Region(shape, (0, 0.5, 0), (0, 0, 0, 1))
