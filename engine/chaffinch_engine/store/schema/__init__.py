"""Schema migrations. Never edit a released migration; append a new one."""

from chaffinch_engine.store.schema import version_1, version_2, version_3, version_4

MIGRATIONS = (
    version_1.STATEMENTS,
    version_2.STATEMENTS,
    version_3.STATEMENTS,
    version_4.STATEMENTS,
)
