"""The facade that front ends call. It is thread-safe and raises `ChaffinchError` on failure."""

# A spawned worker process imports this package only for `message_files`.
__lazy_modules__ = ["chaffinch_engine.service.service"]

from chaffinch_engine.service.core import CoreService
from chaffinch_engine.service.service import Service

__all__ = ["CoreService", "Service"]
