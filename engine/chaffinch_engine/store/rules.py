"""The user's rules."""

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.rules import Condition, Effect, Rule


class RuleRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_all(self) -> list[Rule]:
        rows = self._db.fetch_rows("SELECT condition, value, effect FROM rules ORDER BY rowid")
        return [
            Rule(Condition(condition), value, Effect(effect)) for condition, value, effect in rows
        ]

    def get_weighted(self) -> list[Rule]:
        return [rule for rule in self.get_all() if rule.effect is Effect.WEIGH]

    def put(self, rule: Rule) -> None:
        """Insert `rule`, replacing any rule with the same condition and value."""
        sql = "INSERT OR REPLACE INTO rules (condition, value, effect) VALUES (?, ?, ?)"
        self._db.execute(sql, rule.condition, rule.value, rule.effect)

    def remove(self, rule: Rule) -> bool:
        sql = "DELETE FROM rules WHERE condition = ? AND value = ? AND effect = ?"
        return bool(self._db.execute(sql, rule.condition, rule.value, rule.effect).rowcount)
