"""The `chaffinch` command."""

__lazy_modules__ = ["multiprocessing"]

import gc
import multiprocessing
import os
import sys

from chaffinch_desktop.cli import streams
from chaffinch_engine.types.startup import optimize_short_lived_process

# Scripts and delivery agents run these once per message or file.
_SHORT_LIVED_COMMANDS = frozenset({"classify", "explain", "train", "rebuild", "status"})


def main() -> None:
    if getattr(sys, "frozen", False):
        multiprocessing.freeze_support()
    if not _SHORT_LIVED_COMMANDS.isdisjoint(sys.argv[1:2]):
        optimize_short_lived_process()
    # NumPy's BLAS threads cost start-up time and memory, and speed up nothing here.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.configure_streams()

    # Imports create little garbage, but collection would take a fifth of the start-up time.
    gc.disable()
    try:
        from chaffinch_desktop.cli.root import chaffinch
    except KeyboardInterrupt:
        sys.exit(1)
    gc.freeze()
    gc.enable()
    chaffinch(prog_name="chaffinch")
