"""The shared library, and its failures as exceptions."""

import ctypes
from pathlib import Path

library = ctypes.CDLL(str(Path(__file__).with_name("libscoria.so")))


class Error(Exception):
    """A call failed. The message is scoria_last_error's."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        """Such as `scoria.BAD_ARGUMENT`."""

    def __str__(self) -> str:
        return str(self.args[1])


def check(status: int) -> None:
    if status != 0:
        raise Error(status, library.scoria_last_error().decode(errors="replace"))
