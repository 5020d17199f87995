"""Interpreter settings for a process that does one job and exits."""

import atexit
import gc
import sys

# Their module-level imports become lazy (PEP 810). Only list packages that import for names, not
# for side effects.
_LAZY_IMPORTERS = (
    "chaffinch_desktop.",
    "chaffinch_engine.",
    "sklearn.",
    "scipy.optimize.",
)
_GC_THRESHOLD = 200_000  # allocations; imports and parsing create few reference cycles


def optimize_short_lived_process() -> None:
    """Import modules on first use, and collect garbage less often.

    This halves the start-up time of `classify`, and the time to import scikit-learn. A long-lived
    process must not call it: it would import new code into old after an upgrade.
    """
    gc.set_threshold(_GC_THRESHOLD)
    atexit.register(gc.freeze)  # skips the collections at interpreter shutdown
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports_filter(_is_lazy_import)
        sys.set_lazy_imports("all")


def _is_lazy_import(importer: str | None, imported: str, *_: object) -> bool:
    """Also decides the imports that are declared lazy, which must remain so."""
    importer = importer or ""
    return (
        f"{importer}.".startswith(_LAZY_IMPORTERS)
        or importer.partition(".")[0] in sys.stdlib_module_names
        or imported in getattr(sys.modules.get(importer), "__lazy_modules__", ())
    )
