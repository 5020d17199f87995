"""The soak test's user, who requests moves on either computer and records their expected result."""

from collections import Counter
from itertools import cycle

from tests.support.newsletters import ADDRESS

READ_LATER_FOLDER = "Later"


class SoakUser:
    def __init__(self, engines, rng):
        """`engines` has one Engine per computer. Each Service covers every account."""
        self.action_counts = Counter()
        self._engines = engines
        self._rng = rng
        self._actions = cycle(
            [self._clear_sender, self._undo_cleanup, self._move_spam, self._clear_sender]
        )
        self._last_cleanup = None
        self._requests = []  # (engine, message IDs, target folder), oldest first

    @staticmethod
    def choose_read_later(engine):
        sender = engine.service.senders.get_by_name(ADDRESS)
        engine.service.filing.read_later([sender], READ_LATER_FOLDER)

    def enable_digest(self):
        for engine in self._engines:
            engine.service.settings.update(daily_digest=True)

    def request_next_moves(self):
        next(self._actions)()

    def get_requested_folders(self, raw):
        """Return the folders in which the requests may leave `raw`. Empty if none affects it."""
        message_ids_by_engine = {engine: engine.get_message_id(raw) for engine in self._engines}
        # The computers execute their queues independently, so either's last request may win.
        folders = set()
        for engine, message_id in message_ids_by_engine.items():
            targets = [
                target
                for requester, message_ids, target in self._requests
                if requester is engine and message_id in message_ids
            ]
            folders.update(targets[-1:])
            # Undoing a repeated clean-up does not revert what the first one had already sent.
            if targets[-3:] == ["Archive", "Archive", "INBOX"]:
                folders.add("Archive")
        return folders

    def has_moved_spam(self, engine, raw):
        message_id = engine.get_message_id(raw)
        return any(
            (target, requester.data_directory) == ("Junk", engine.data_directory)
            and message_id in message_ids
            for requester, message_ids, target in self._requests
        )

    def _clear_sender(self):
        engine = self._rng.choice(self._engines)
        filing = engine.service.filing
        sender = engine.service.senders.get_by_name(ADDRESS)
        undo = filing.clear_inbox(filing.plan_cleanup([sender]))
        self._last_cleanup = engine, undo
        self._record_request("cleared", engine, undo.message_ids, "Archive")

    def _undo_cleanup(self):
        engine, undo = self._last_cleanup
        engine.service.filing.undo_cleanup(undo)
        self._record_request("uncleared", engine, undo.message_ids, "INBOX")

    def _move_spam(self):
        engine = self._rng.choice(self._engines)
        service = engine.service
        # Unread spam is left to the watchers, which are about to move it.
        sql = "SELECT message_id FROM placements WHERE is_read"
        read_ids = set(engine.store.database.fetch_column(sql))
        undo = service.inbox.move_spam([*read_ids.intersection(service.messages.find_inbox_spam())])
        moved_ids = [snapshot.message_id for snapshot in undo.snapshots]
        self._record_request("found spam", engine, moved_ids, "Junk")

    def _record_request(self, name, engine, message_ids, target):
        self._requests.append((engine, set(message_ids), target))
        self.action_counts[name] += len(message_ids)
