"""Random sequences of deliveries, moves and faults, checked against a model of the user's actions.

Two engines share the mailbox. CHAFFINCH_HISTORIES sets the number of sequences for each set of
server capabilities. The rules for filing and for the daily digest are in the base classes.
"""

import os
import random
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.service import Service
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.moves import AUTO_UNJUNK_REASONS, MoveReason
from chaffinch_engine.types.rules import Condition, Effect, Rule
from chaffinch_engine.types.timing import Timing
from tests.faults.filing_rules import FilingRules
from tests.faults.report_rules import ReportRules, digest_faults
from tests.support.automatic_moves import get_move_history
from tests.support.engine import Engine
from tests.support.mail import add_auth_results, compose_message, make_ham
from tests.support.state_machine import engine_indices, message_indices, move_faults
from tests.support.warned_mail import add_correspondent

pytestmark = pytest.mark.usefixtures("disabled_retraining")

FOLDERS = ("INBOX", "Junk", "Archive", "Trash", "Projects")
# Rules set the verdicts here, since random labels would make the classifier's verdicts random.
RULES = (
    Rule(Condition.SUBJECT_CONTAINS, "jackpot", Effect.BLOCK),
    Rule(Condition.SUBJECT_CONTAINS, "lunch", Effect.ALLOW),
    Rule(Condition.SUBJECT_CONTAINS, "larder", Effect.ALLOW),
)
# The model expects a refused fetch to have been retried by the next check.
TIMING = Timing(earliest_digest_hour=0, initial_fetch_retry_delay_seconds=0)
UNOBSERVABLE = "the user acted between two sync cycles, or during an automatic move"

command_patterns = st.sampled_from(
    ["", "SELECT", "UID FETCH", "UID STORE", "UID (MOVE|COPY)", "UID EXP"]
)


@dataclass
class ExpectedState:
    folder: str | None
    is_auto_junked: bool = False  # and not moved by the user since
    is_read: bool = False
    may_leave_junk: bool = False
    alternative_folder: str | None = None  # the target of an optional automatic move
    label: object = None  # the user's latest explicit label
    is_observed: bool = False  # both engines have synced it in `folder`
    will_be_observed: bool = False
    awaits_restore: bool = False
    is_unconfirmed: bool = False  # moved from Junk to Projects


def get_user_label(engine, raw):
    label = engine.get_label(raw)
    return label if label and label.source is LabelSource.USER else None


def generate_ham_text(random_seed):
    """Return text with a passing score, which is no near-duplicate of another seed's text."""
    indices = random.Random(random_seed).sample(range(40), 4)
    return "\n".join(parse_message(make_ham(index)).text for index in indices)


class MailboxStateMachine(FilingRules, ReportRules):
    def __init__(self, mailbox, trained_data_directory):
        super().__init__()
        self.mailbox = mailbox
        mailbox.create_folder("Projects")
        add_correspondent(mailbox)
        self.temporary_directory = tempfile.TemporaryDirectory()
        # A restore needs a passing score, and so a trained classifier.
        self.engines = [
            Engine(
                shutil.copytree(trained_data_directory, Path(self.temporary_directory.name, name)),
                mailbox,
                TIMING,
            )
            for name in ("one", "two")
        ]
        for engine in self.engines:
            for mail_rule in RULES:
                engine.service.rules.add(mail_rule)
            engine.add_account()
            engine.sync()
        self.expected_states = {}
        self.has_uid_gap = False  # outside Junk, since the last complete sync cycle
        self.junk_gap_size = 0  # since then too; each UID may exempt one spam in the Inbox

    def teardown(self):
        try:
            self.sync_and_check_invariants(0)
        finally:
            for engine in self.engines:
                engine.close()
            self.mailbox.close()
            self.temporary_directory.cleanup()

    @initialize(engine_index=engine_indices, move_fault=move_faults, digest_fault=digest_faults)
    def start_history(self, engine_index, move_fault, digest_fault):
        """Every history has each kind of move and a digest, whichever rules it draws."""
        for is_spam in (True, False, True):
            self.deliver_message(is_spam, "INBOX", is_read=False)
        self.deliver_message(True, "INBOX", is_read=True)
        self.deliver_correspondent_message_to_junk()
        self.deliver_initial_mailings()
        self.sync_and_check_invariants(0)
        self.choose_read_later()
        self.clear_sender(1 - engine_index, move_fault)
        self.move_found_spam(0, move_fault, should_undo=bool(engine_index))
        self.undo_cleanup(move_fault)
        self.deliver_and_interrupt_filing(engine_index, move_fault)
        self.deliver_lookalike_and_interrupt_digest(engine_index, digest_fault)

    @rule(is_spam=st.booleans(), folder=st.sampled_from(["INBOX", "Junk"]), is_read=st.booleans())
    def deliver_message(self, is_spam, folder, is_read):
        raw = compose_message(f"{'Jackpot' if is_spam else 'Lunch'} {len(self.expected_states)}.")
        self.mailbox.deliver(raw, folder, [r"\Seen"] if is_read else [])
        is_auto_junked = is_spam and not is_read and folder == "INBOX"
        self.expected_states[raw] = ExpectedState(
            "Junk" if is_auto_junked else folder, is_auto_junked, is_read
        )

    @rule()
    def deliver_correspondent_message_to_junk(self):
        correspondent = f"fran@friend{len(self.expected_states)}.example"
        self.mailbox.deliver(
            compose_message(sender=self.mailbox.account.address, to=correspondent), "Sent"
        )
        raw = add_auth_results(
            compose_message("Lunch", generate_ham_text(len(self.expected_states)), correspondent)
        )
        self.mailbox.deliver(raw, "Junk")
        self.expected_states[raw] = ExpectedState("INBOX", may_leave_junk=True, awaits_restore=True)

    @rule(index=message_indices)
    def allow_auto_junked_message(self, index):
        auto_junked = [
            pair
            for pair in self.expected_states.items()
            if pair[1].is_auto_junked and pair[1].is_observed
        ]
        if auto_junked:
            raw, expected = auto_junked[index % len(auto_junked)]
            allow = Rule(Condition.SUBJECT_CONTAINS, parse_message(raw).subject, Effect.ALLOW)
            for engine in self.engines:
                engine.service.rules.add(allow)
            expected.folder, expected.may_leave_junk = "INBOX", True
            expected.is_auto_junked = expected.is_observed = False

    @rule(index=message_indices, destination=st.sampled_from([*FOLDERS, None]))
    def move_or_delete_as_user(self, index, destination):
        raw, expected = self.select_message(index)
        folders = self.mailbox.find_undeleted_folders(raw)
        if len(folders) != 1 or folders == [destination]:
            return
        [source] = folders
        if destination:
            self.mailbox.move_message(raw, source, destination)
        else:
            self.mailbox.delete_message(raw, source)
        if not expected.is_observed:
            expected.label = UNOBSERVABLE
            self.has_uid_gap |= source not in ("Junk", "Trash")
            self.junk_gap_size += source == "Junk"
        elif destination == "Junk":
            expected.label = EXPLICIT_SPAM
        elif source == "Junk" and destination == "Projects":  # it may be a Trash folder
            expected.label = None
            expected.is_unconfirmed = True
        elif (source == "Junk" or expected.is_unconfirmed) and destination not in ("Trash", None):
            expected.label = EXPLICIT_HAM
        expected.awaits_restore = False
        expected.is_unconfirmed &= destination == "Projects"
        expected.folder, expected.alternative_folder, expected.is_auto_junked = (
            destination,
            None,
            False,
        )
        if destination == "Junk" and expected.may_leave_junk:
            expected.alternative_folder = "INBOX"
        elif destination and b"Jackpot" in raw and not expected.is_observed:
            expected.alternative_folder = "Junk"
        expected.will_be_observed = expected.is_observed and destination not in ("Trash", None)
        expected.is_observed = False

    @rule(index=message_indices)
    def toggle_junk_as_user(self, index):
        self.move_or_delete_as_user(
            index, "INBOX" if self.select_message(index)[1].folder == "Junk" else "Junk"
        )

    @rule(index=message_indices, is_spam=st.booleans())
    def mark_as_user(self, index, is_spam):
        raw, expected = self.select_message(index)
        if expected.is_observed and expected.folder in ("INBOX", "Junk"):
            self.engines[0].mark_message(raw, is_spam)
            expected.folder = "Junk" if is_spam else "INBOX"
            expected.label = EXPLICIT_SPAM if is_spam else EXPLICIT_HAM
            expected.is_auto_junked = expected.is_observed = False

    @rule(index=message_indices, fault=move_faults, should_undo=st.booleans())
    def move_found_spam(self, index, fault, should_undo):
        engine, other_engine = self.engines
        found_ids = engine.service.messages.find_inbox_spam()
        candidates = [
            (raw, expected)
            for raw, expected in self.expected_states.items()
            if expected.is_observed and expected.folder == "INBOX" and not expected.label
            if engine.get_message_id(raw) in found_ids and not get_move_history(engine, raw)
        ]
        if not candidates:
            return
        raw, expected = candidates[index % len(candidates)]
        undo = engine.service.inbox.move_spam([engine.get_message_id(raw)])
        expected.folder, expected.label = "Junk", EXPLICIT_SPAM
        self.sync_with_fault(0, fault)
        self.sync_and_check_invariants(1)
        assert [reason for reason, _ in get_move_history(other_engine, raw)] == [
            MoveReason.FOUND_SPAM
        ]
        if should_undo:
            engine.service.messages.undo(undo)
            expected.folder, expected.label, expected.is_observed = "INBOX", None, False
            self.sync_with_fault(0, fault)

    @rule(
        engine_index=engine_indices,
        command=command_patterns,
        skip=st.integers(0, 2),
        moment=st.sampled_from(["before", "after"]),
    )
    def sync_with_disconnect(self, engine_index, command, skip, moment):
        engine = self.engines[engine_index]
        skip = skip * 5 if command in ("", "SELECT") else skip // 2
        add_disconnect = (
            engine.proxy.disconnect_before if moment == "before" else engine.proxy.disconnect_after
        )
        add_disconnect(command, skip=skip)
        engine.try_sync()
        engine.proxy.clear_faults()

    @rule(
        engine_index=engine_indices,
        to_junk=st.booleans(),
        step=st.sampled_from(["UID (MOVE|COPY)", "UID STORE", "UID STORE.*Deleted"]),
        moment=st.sampled_from(["after", "before"]),
    )
    def deliver_and_interrupt_move(self, engine_index, to_junk, step, moment):
        self.deliver_message_to_be_moved(to_junk)
        self.sync_with_disconnect(engine_index, step, 0, moment)

    @rule(to_junk=st.booleans(), step=st.sampled_from(["UID STORE", "UID (MOVE|COPY)"]))
    def deliver_and_move_concurrently(self, to_junk, step):
        first, second = self.engines
        self.deliver_message_to_be_moved(to_junk)
        first.proxy.run_before(step, second.try_sync)
        first.try_sync()
        first.proxy.clear_faults()

    @rule(engine_index=engine_indices, command=command_patterns)
    def sync_with_busy_server(self, engine_index, command):
        engine = self.engines[engine_index]
        engine.proxy.stub_response(command, "NO [UNAVAILABLE] Try again later", times=1)
        engine.try_sync()
        engine.proxy.clear_faults()

    @rule(engine_index=engine_indices)
    def restart_service(self, engine_index):
        engine = self.engines[engine_index]
        engine.service.close()
        engine.service = Service(engine.data_directory, TIMING)

    @rule(folder=st.sampled_from(FOLDERS))
    def reset_uid_validity(self, folder):
        self.mailbox.host.reset_uids(self.mailbox, folder)

    @rule(engine_index=engine_indices)
    def sync_and_check_invariants(self, engine_index):
        for index in (engine_index, 1 - engine_index, engine_index):
            self.engines[index].sync()
        copies_by_message = self.fetch_copies_by_message()
        self.check_filing_invariants(copies_by_message)
        self.check_report_invariants(copies_by_message)
        folders_by_message = {
            raw: [folder for folder, _ in copies_by_message[raw]] for raw in self.expected_states
        }
        for raw, expected in self.expected_states.items():
            is_newly_auto_junked = expected.is_auto_junked and not expected.is_observed
            if self.junk_gap_size and is_newly_auto_junked and folders_by_message[raw] == ["INBOX"]:
                self.junk_gap_size -= 1
                expected.folder, expected.is_auto_junked = "INBOX", False
            if self.has_uid_gap and expected.awaits_restore:  # the user may have junked it
                expected.alternative_folder = "Junk"
            expected.awaits_restore = False
            if folders_by_message[raw] == [expected.alternative_folder]:
                expected.folder = expected.alternative_folder
            assert folders_by_message[raw] == ([expected.folder] if expected.folder else []), raw
            for _, flags in copies_by_message[raw]:
                assert (r"\Seen" in flags) == expected.is_read, raw
            if expected.label is not UNOBSERVABLE:
                assert get_user_label(self.engines[0], raw) == expected.label
                assert expected.label or not get_user_label(self.engines[1], raw)
            for engine in self.engines:
                reasons = [reason for reason, _ in get_move_history(engine, raw)]
                assert (
                    max(
                        reasons.count(MoveReason.AUTO_JUNKED),
                        sum(map(reasons.count, AUTO_UNJUNK_REASONS)),
                    )
                    <= 1
                )
            expected.alternative_folder = None
            expected.is_observed = expected.will_be_observed or expected.folder in ("INBOX", "Junk")
            expected.may_leave_junk &= not expected.is_observed
        self.has_uid_gap, self.junk_gap_size = False, 0

    def deliver_message_to_be_moved(self, to_junk):
        if to_junk:
            self.deliver_message(True, "INBOX", is_read=False)
        else:
            self.deliver_correspondent_message_to_junk()

    def select_message(self, index):
        newest_first = list(reversed(self.expected_states.items()))
        return newest_first[index % len(newest_first)]

    def fetch_copies_by_message(self):
        """Map each raw message to the (folder, flags) of its undeleted copies."""
        copies_by_message = defaultdict(list)
        for folder in FOLDERS:
            for message in self.mailbox.fetch_all_messages(folder):
                if not message.is_deleted:
                    copies_by_message[message.raw].append((folder, message.flags))
        return copies_by_message


@pytest.mark.parametrize("hidden", [(), ("MOVE",), ("MOVE", "UIDPLUS")], ids=str)
def test_random_sequences_preserve_messages_and_user_labels(
    new_mailbox, trained_data_directory, hidden
):
    run_state_machine_as_test(
        seed(len(hidden))(
            lambda: MailboxStateMachine(
                new_mailbox(hidden_capabilities=hidden), trained_data_directory
            )
        ),
        settings=settings(
            max_examples=int(os.environ.get("CHAFFINCH_HISTORIES", "3")),
            stateful_step_count=20,
            database=None,
            phases=[Phase.generate],  # shrinking a failing sequence would take many minutes
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
