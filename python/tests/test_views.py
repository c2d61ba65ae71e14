"""Arrays of particles are no copies, and cannot be read once their memory is another's."""

import numpy as np
import pytest
import scoria

POINTS = [(0, 1, 0), (1, 2, 3)]


@pytest.fixture
def view(world):
    world.liquid_insert(None, POINTS)
    return world.particles_map(scoria.PARTICLE_POSITION | scoria.PARTICLE_ID)


def test_it_looks_into_the_librarys_memory(view):
    assert np.shares_memory(view.position, view.position)
    assert not view.position.flags.writeable
    assert view.position[view.id.argsort()] == pytest.approx(np.array(POINTS), abs=1e-6)
    with pytest.raises(AttributeError, match=r"add scoria\.PARTICLE_VELOCITY"):
        _ = view.velocity


def test_it_outlasts_readings_and_expires_with_a_change(world, view):
    assert world.stats().particles == len(view.position)
    world.step()
    with pytest.raises(scoria.ExpiredView):
        _ = view.position


def test_a_slice_that_is_held_stops_a_change(world, view):
    heights = view.position[:, 1]
    with pytest.raises(BufferError, match="scoria_world_step"):
        world.step()
    assert world.stats().steps == 0
    heights = heights.copy()
    world.step()
    assert world.particles_map().position[:, 1].max() < heights.max()


def test_an_array_keeps_a_destroyed_worlds_memory(world, view):
    finalizer, position = world._owner.finalizer, view.position
    world.destroy()
    with pytest.raises(scoria.Error) as failure:
        world.step()
    assert failure.value.status == scoria.STALE_HANDLE
    assert finalizer.alive
    del position, failure
    assert not finalizer.alive


def test_particles_are_edited_by_id_and_mapped_into_an_array(world, view):
    ids = view.id.copy()
    with pytest.raises(ValueError, match="ids has 2, positions has 1"):
        world.liquid_edit(ids, [(5, 5, 5)], None)
    world.liquid_edit(ids, [(5, 5, 5), (6, 6, 6)], None)
    mine = np.zeros((3, 3), np.float32)
    world.particles_map_into(scoria.PARTICLE_POSITION, (5, 5, 5), mine)
    assert mine.sum() == pytest.approx(3)
