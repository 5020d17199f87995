"""Shortens garbage collection pauses, and returns a closed window's memory to the system."""

import ctypes
import gc
import platform
import sys
from functools import cache

from PySide6.QtGui import QPixmapCache

_M_ARENA_MAX = -8  # from malloc.h


def limit_malloc_arenas() -> None:
    """Call before threads start: glibc creates per-thread arenas that it cannot fully trim."""
    if glibc := _load_glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


@cache
def freeze_loaded_objects() -> None:
    """Exclude loaded modules from garbage collection; each scan would block the GUI for 50 ms."""
    gc.freeze()


def release_memory() -> None:
    """Free caches and garbage. Only glibc needs an explicit call to return freed memory."""
    QPixmapCache.clear()
    gc.collect()
    if glibc := _load_glibc():
        glibc.malloc_trim(0)


def _load_glibc() -> ctypes.CDLL | None:
    is_glibc = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
    return ctypes.CDLL(None) if is_glibc else None
