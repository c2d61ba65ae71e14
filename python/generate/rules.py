"""What C's types do not say about the API."""

# The shape of each array in a struct. A name is one of that struct's counts.
_COUNT, _COUNT_3 = ("count",), ("count", 3)
_MESH = {"vertices": ("vertex_count", 3), "indices": ("triangle_count", 3)}
_MOVING = {"position": _COUNT_3, "velocity": _COUNT_3}
SHAPES: dict[str, dict[str, tuple[int | str, ...]]] = {
    "scoria_shape_def": {**_MESH, "heights": ("rows", "columns"), "parts": ("part_count",)},
    "scoria_mesh_view": {**_MESH},
    "scoria_model_def": {**_MESH, "normals": ("vertex_count", 3)},
    "scoria_body_def": {"path": ("path_count",)},
    "scoria_cell_view": {"place": _COUNT_3, "temperature": _COUNT, "fill": _COUNT},
    "scoria_surface_view": {
        **dict.fromkeys(["position", "normal", "rest_position"], ("triangle_count", 3, 3)),
        "weights": ("triangle_count", 3, 3),
        "source": ("triangle_count",),
    },
    "scoria_body_view": {"poses": _COUNT, "changed": ("changed_count",), "gone": ("gone_count",)},
    "scoria_particle_view": {
        **_MOVING,
        "world_position": _COUNT_3,
        **dict.fromkeys(["id", "material", "temperature", "mass", "pressure"], _COUNT),
        "solid_share": _COUNT,
    },
    "scoria_spray_view": {
        **_MOVING,
        **dict.fromkeys(["age", "lifetime", "kind", "material", "seed"], _COUNT),
    },
    "scoria_steam_view": {
        **_MOVING,
        **dict.fromkeys(["radius", "density", "age", "material", "seed"], _COUNT),
    },
    "scoria_water_def": {"viewers": ("viewer_count", 3)},
    "scoria_water_part": {**_MESH, "vertices": ("vertex_count",)},
    "scoria_water_view": {"parts": _COUNT},
    "scoria_fire_view": {"flames": ("flame_count",), "embers": ("ember_count",)},
    "scoria_patch_view": {"point": _COUNT_3, "burn": _COUNT},
    "scoria_break": {"pieces": ("piece_count",), "message": ("message_size",)},
}

# Its arrays are lent, where those of every other struct are copied.
LENT = "scoria_particle_view"

# These come by the thousand, and so as structured arrays instead of lists.
RECORDS = {"scoria_water_vertex", "scoria_flame", "scoria_ember", "scoria_burn", "scoria_probe"}

VECTORS = {"scoria_vec3", "scoria_quat"}

# In scoria/_world.py.
BY_HAND = {
    "scoria_world_create",
    "scoria_world_destroy",
    "scoria_world_load",
    "scoria_world_save",
    "scoria_snapshot_take",
    "scoria_particles_map",
    "scoria_particles_map_into",
    "scoria_version",
    "scoria_last_error",
    "scoria_simd_target",
}

# Calls that leave a view of particles valid. Any other is taken to spoil it.
KEEPS_VIEWS = (
    r"_(get|find|query|list|stats|ledger|hash|events|read|locate|at|stage_time|breaks)(_|$)"
    r"|_(spray|steam|smoke|fire|water|bodies)_map$"
)

# For parameters that come last, by their names.
DEFAULTS = {
    "except_": "None",
    "dry": "()",
    "model": "None",
    "origin": "(0, 0, 0)",
    "sorts": "SORT_ALL",
    "mask": "ALL_LAYERS",
    "share": "1",
}

# Room for a call's results. One that only reads is made again if they do not fit.
USUAL_CAPACITY = 64
CAPACITIES = {"scoria_body_break": 2048}
