"""CPU time of the list queries, on synthetic rows in a real store.

python -m tests.benchmarks.lists
"""

import random
import statistics
import string
import tempfile
import time
from contextlib import closing
from pathlib import Path

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.service import Service
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.sync_state import Folder, FolderRole, JunkState
from tests.support.mail import add_auth_results

MESSAGE_COUNT = 50_000
SENDER_COUNT = 2_000
JUNK_SIZE = 2_000
YEAR = 365 * 86_400


def build_newsletter_record(rng):
    name = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(6, 12)))
    domain = f"{name}.example"
    raw = f"From: {name} <news@{domain}>\r\nList-Unsubscribe: <https://{domain}/>\r\n\r\nHello"
    truncated = truncate_message(add_auth_results(raw.encode()))
    return MessageRecord.from_message(truncated, parse_message(truncated))


def fill_store(store):
    """Insert only bulk mail, which is the worst case for the queries."""
    store.accounts.save(Account("you@example.org", Server("localhost"), "you"))
    for name, role in ("INBOX", FolderRole.WATCHED), ("Junk", FolderRole.JUNK):
        store.folders.add(Folder(0, 1, name, role, 1, 1, 1, 0, 0, 0, 0))
    inbox, junk = store.folders.get_all(1)
    rng = random.Random(0)
    ham_records = [build_newsletter_record(rng) for _ in range(SENDER_COUNT)]
    for n in range(MESSAGE_COUNT):
        is_spam = n < JUNK_SIZE
        record = build_newsletter_record(rng) if is_spam else rng.choice(ham_records)
        received = store.get_time() - rng.random() * YEAR
        message_id = store.messages.put(record._replace(identity=str(n)), received, account_id=1)
        store.folders.add_location(junk if is_spam else inbox, n, message_id)
        store.message_states.put(1, message_id, JunkState.JUNK if is_spam else JunkState.OUTSIDE)
        store.labels.put(message_id, Label(is_spam, LabelSource.INFERRED))
        score = 1 - rng.random() ** 40 if is_spam else 0.01
        store.messages.record_scores([(message_id, score, score)])
        if is_spam:
            store.moves.record_user_move(1, message_id, MoveReason.JUNKED_EXTERNALLY, "Junk")


def main():
    with (
        tempfile.TemporaryDirectory() as data_directory,
        closing(Service(Path(data_directory))) as service,
    ):
        store = Store(Path(data_directory), durable=False)
        with store.transaction():
            fill_store(store)
        assert len(service.senders.get_all()) == SENDER_COUNT
        for name, query in {
            "Senders": service.senders.get_all,
            "One message's sender": lambda: service.senders.find_by_message(MESSAGE_COUNT),
            "Close calls": service.false_positives.get_all,
            "A search of History": lambda: service.insights.get_history(100, text="ab"),
            "Statistics": lambda: service.insights.get_daily_counts(365),
            "What to expect": service.insights.estimate_accuracy,
        }.items():
            seconds = []
            for _ in range(5):
                with store.transaction():  # invalidates the cached verdicts
                    store.senders.increment_revision()
                start = time.process_time()
                query()
                seconds.append(time.process_time() - start)
            print(f"{name}: {statistics.median(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
