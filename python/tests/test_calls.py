"""Each way in which a value crosses to C and back."""

import math

import numpy as np
import pytest
import scoria

TETRAHEDRON = {
    "vertices": [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "indices": [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)],
}


def add_body(world, cube, material, **more):
    body_def = scoria.BodyDef(shape=cube.shape, position=cube.position, **more)
    body_def.material, _ = world.material_find(material)
    return world.body_create(body_def)


def test_a_body_falls_and_raises_an_impact(world, cube):
    body = add_body(world, cube, "pine", name="Würfel", motion=scoria.MOTION_DYNAMIC)
    events = []
    for _ in range(30):
        world.step()
        events += world.events()
    impact = next(event for event in events if event.type == scoria.EVENT_IMPACT)
    assert impact.subject == body.id == world.find(scoria.KIND_BODY, "Würfel")
    assert impact.detail.speed == pytest.approx(math.sqrt(2 * 9.81 * 0.45), rel=0.06)
    assert world.get_name(body.id) == "Würfel"
    assert [pose.body for pose in world.bodies_map().poses] == [body]


def test_a_failure_has_the_librarys_message(world):
    with pytest.raises(scoria.Error, match=r"^scoria_emitter_create: flow is -1") as failure:
        world.emitter_create(scoria.EmitterDef(flow=-1))
    assert failure.value.status == scoria.BAD_ARGUMENT


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"size": (1, 2)}, r"size has the shape \(2,\)"),
        ({"kind": -1}, "kind is -1"),
        ({"vertices": [1, 2, 3]}, r"it must be \(vertex_count, 3\)"),
        ({"indices": [(0, 1, -2)]}, "indices must hold whole numbers"),
        ({**TETRAHEDRON, "vertex_count": 99}, r"its counts say \(99, 3\)"),
    ],
)
def test_what_c_cannot_check_is_refused(world, fields, message):
    with pytest.raises(ValueError, match=message):
        world.shape_create(scoria.ShapeDef(**fields))


def test_a_misspelt_field_is_refused():
    with pytest.raises(AttributeError, match="WorldDef has no field 'gravty'"):
        scoria.WorldDef().gravty = (0, 0, 0)


def test_a_mesh_goes_in_and_its_copy_outlasts_the_world(world):
    shape = world.shape_create(scoria.ShapeDef(kind=scoria.SHAPE_MESH, **TETRAHEDRON))
    assert world.shape_get_info(shape).volume == pytest.approx(1 / 6)
    body = world.body_create(scoria.BodyDef(shape=shape))
    mesh, surface = world.body_get_mesh(body), world.body_get_surface(body)
    world.destroy()
    assert np.linalg.det(mesh.vertices[mesh.indices]).sum() == pytest.approx(1)
    assert np.linalg.det(surface.position).sum() == pytest.approx(1)


def test_a_def_is_read_edited_and_set(world):
    emitter = world.emitter_create(scoria.EmitterDef(name="spout"))
    def_ = world.emitter_get(emitter)
    def_.position = np.array([1, 2, 3])
    def_.position.y = 5
    world.emitter_set(emitter, def_)
    assert world.emitter_get(emitter).position == (1, 5, 3)
    assert world.emitter_get(emitter).name == "spout"
    world.water_set(scoria.WaterDef(viewers=[(1, 2, 3), (4, 5, 6)]))
    world.water_set(world.water_get())
    assert world.water_get().viewers.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_a_list_is_whole_however_long(world):
    made = {world.gravity_create(scoria.GravityDef()).id for _ in range(100)}
    assert set(world.list(scoria.KIND_GRAVITY)) == made


def test_grid_water_is_mapped_and_felt(world):
    shape = world.shape_create(scoria.ShapeDef(kind=scoria.SHAPE_BOX, size=(2, 1, 2)))
    pool = scoria.Region(shape, (0, 0.5, 0), (0, 0, 0, 1))
    world.liquid_fill(scoria.LiquidDef(solver=scoria.SOLVER_GRID), pool)
    parts = world.water_map((0, 5, 0)).parts
    top = max(part.origin.y + part.vertices["position"][:, 1].max() for part in parts)
    assert top == pytest.approx(1, abs=0.05)
    depths = world.query_points([(0, 0.25, 0), (0, 3, 0)])["depth"]
    assert depths == pytest.approx([0.75, 0], abs=0.05)
    (hit,) = world.query_overlap(scoria.Capsule((0, 0.5, 0), (0, 0.5, 0), 0.1))
    assert hit.sort == scoria.SORT_WATER


def test_the_library_calls_back():
    stages = []
    profiler = scoria.Profiler(lambda _, name: stages.append(name), lambda *_: None)
    world = scoria.World(host=scoria.HostDef(threads=1, profiler=profiler))
    ball = scoria.ShapeDef(
        kind=scoria.SHAPE_CALLBACK,
        distance=lambda _, point: math.hypot(*point) - 0.05,
        callback_bounds=scoria.Bounds((-0.05,) * 3, (0.05,) * 3),
    )
    world.body_create(scoria.BodyDef(shape=world.shape_create(ball), position=(0, 1, 0)))
    del profiler, ball
    assert world.query_ray((0, 2, 0), (0, 0, 0)).position.y == pytest.approx(1.05, abs=1e-3)
    world.step()
    assert stages


def test_snapshots_saves_and_inputs_give_the_same_world(world, cube):
    world.liquid_fill(None, cube)
    snapshot, twin, before = world.snapshot_take(), scoria.World.load(world.save()), world.hash()
    world.inputs_record(True)
    world.step()
    twin.inputs_replay(world.inputs_take())
    assert twin.hash() == world.hash() != before
    assert "particles" in [part.name for part in world.hash_parts()]
    world.snapshot_restore(snapshot)
    assert world.hash() == before


def test_a_follower_breaks_alike(world, cube):
    body = add_body(
        world, cube, "glass", motion=scoria.MOTION_DYNAMIC, velocity=(0, -30, 0), pieces=8
    )
    follower = scoria.World.load(world.save())
    breaks = []
    for _ in range(3):
        world.step()
        breaks += world.breaks()
    assert len(follower.body_break(body, breaks[0].message)) == len(breaks[0].pieces) > 1
