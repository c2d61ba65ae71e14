"""A world's lifetime, and the calls that no rule of the generator's fits."""

import ctypes
import itertools
import weakref
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ._api import (
    PARTICLE_POSITION,
    Calls,
    HostDef,
    ParticleView,
    Snapshot,
    Vec3,
    Vec3Like,
    WorldDef,
    WorldHandle,
)
from ._library import check, library
from ._loans import Lender
from ._struct import by_reference
from ._values import address, from_text, to_unsigned


class _Owner:
    """The world ends with this, which lent arrays hold too."""

    def __init__(self, handle: WorldHandle) -> None:
        self.handle = handle
        self.finalizer = weakref.finalize(self, library.scoria_world_destroy, handle)


class World(Calls):
    """Each function that takes a world is a method, less its `scoria_` or `scoria_world_`."""

    def __init__(self, def_: WorldDef | None = None, host: HostDef | None = None) -> None:
        handle = WorldHandle()
        check(
            library.scoria_world_create(
                by_reference(def_), by_reference(host), by_reference(handle)
            )
        )
        self._own(handle)

    @classmethod
    def load(cls, save: bytes, host: HostDef | None = None) -> Self:
        """Makes a new world from a save of this or any earlier version."""
        handle = WorldHandle()
        check(library.scoria_world_load(save, len(save), by_reference(host), by_reference(handle)))
        world = cls.__new__(cls)
        world._own(handle)
        return world

    def _own(self, handle: WorldHandle) -> None:
        self._owner: _Owner | None = _Owner(handle)
        self._lender = Lender(self._owner)

    def _call(self, name: str, *arguments: Any, keeps_views: bool = False) -> None:
        owner = self._owner
        if owner is not None and not keeps_views:
            self._lender.expire(name)
        check(getattr(library, name)(owner.handle if owner else WorldHandle(), *arguments))

    def destroy(self) -> None:
        """Later calls fail. Its memory goes once no array of its particles is left."""
        self._owner = None
        self._lender.has_expired = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.destroy()

    def save(self) -> bytes:
        """The world's whole state, with a version and a checksum."""
        pieces: list[bytes] = []

        def write(_context: int | None, first: int, size: int) -> bool:
            pieces.append(ctypes.string_at(first, size))
            return True

        function: Any = library.scoria_world_save
        self._call("scoria_world_save", function.argtypes[1](write), None)
        return b"".join(pieces)

    def snapshot_take(self, snapshot: Snapshot | None = None) -> Snapshot:
        """Records the world in memory. A snapshot that is given is overwritten."""
        taken = Snapshot(snapshot.id if snapshot else 0)
        self._call("scoria_snapshot_take", by_reference(taken))
        return taken

    def particles_map(
        self, fields: int = PARTICLE_POSITION, origin: Vec3Like = (0, 0, 0)
    ) -> ParticleView:
        """Read-only arrays that are no copies. The world cannot change while one is held."""
        return self._map("scoria_particles_map", fields, origin)

    def particles_map_into(
        self, fields: int, origin: Vec3Like, position: NDArray[np.float32]
    ) -> ParticleView:
        """As particles_map, but the positions go into the first rows of an array of yours."""
        is_fit = position.dtype == np.float32 and position.shape[1:] == (3,)
        if not (is_fit and position.flags.c_contiguous and position.flags.writeable):
            raise ValueError("position must be a contiguous, writable (n, 3) array of float32")
        view = self._map(
            "scoria_particles_map_into", fields, origin, address(position), len(position)
        )
        self._lender.hosts_array = position
        return view

    def _map(self, name: str, fields: int, origin: Vec3Like, *more: Any) -> ParticleView:
        view = ParticleView()
        fields = to_unsigned("fields", fields, ctypes.c_uint32)
        self._call(name, fields, Vec3.of("origin", origin), *more, by_reference(view))
        self._lender = view._lender = Lender(self._owner)
        return view


def version() -> str:
    """The library's, as "major.minor.patch"."""
    return from_text(library.scoria_version())


def simd_targets() -> list[str]:
    """Those that this build has and this processor can run, best first."""
    names = map(library.scoria_simd_target, itertools.count())
    return [from_text(name) for name in itertools.takewhile(bool, names)]
