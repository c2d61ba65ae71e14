"""Scoria's C API, for tools and tests. scoria.h is its reference, and docs/python.md its guide."""

from ._api import *  # noqa: F403
from ._library import Error as Error
from ._loans import ExpiredView as ExpiredView
from ._world import World as World
from ._world import simd_targets as simd_targets
from ._world import version as version
