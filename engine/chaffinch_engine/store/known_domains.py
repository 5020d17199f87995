"""Loads the bundled lists of domains and brands."""

from functools import cache
from importlib.resources import files

from chaffinch_engine.policy.known_domains import KnownDomains


@cache
def load_known_domains() -> KnownDomains:
    directory = files("chaffinch_resources") / "domains"
    return KnownDomains.load(lambda name: (directory / name).read_bytes())
