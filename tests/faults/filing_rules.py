"""State machine rules for one sender's mail: clean-ups, their undo, and read-later filing."""

from dataclasses import dataclass

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from chaffinch_engine.types.moves import MoveReason
from tests.support.automatic_moves import get_move_history
from tests.support.newsletters import ADDRESS, make_newsletter, make_numbered_receipt
from tests.support.state_machine import (
    TwoEngineStateMachine,
    engine_indices,
    message_indices,
    move_faults,
)

READ_LATER_FOLDER = "Projects"


@dataclass
class ExpectedFiling:
    folders: set[str]  # several if the outcome depends on which engine syncs first
    is_read: bool
    is_receipt: bool = False
    is_observed: bool = False  # both engines have synced since the last action on it
    cleanup: object = None  # the undo record, if that clean-up alone has moved it


class FilingRules(TwoEngineStateMachine):
    def __init__(self):
        super().__init__()
        self.expected_filings = {}
        self.cleanups = []  # (engine index, undo record), oldest first

    def deliver_initial_mailings(self):
        for _ in range(2):
            self.deliver_mailing(is_read=True)

    def choose_read_later(self):
        for engine in self.engines:
            sender = engine.service.senders.get_by_name(ADDRESS)
            engine.service.filing.read_later([sender], READ_LATER_FOLDER)

    def deliver_mailing(self, is_read):
        raw = make_newsletter(len(self.expected_filings))
        self.mailbox.deliver(raw, flags=[r"\Seen"] if is_read else [])
        folder = "INBOX" if is_read else READ_LATER_FOLDER
        self.expected_filings[raw] = ExpectedFiling({folder}, is_read)

    @rule(engine_index=engine_indices, fault=move_faults)
    def deliver_and_interrupt_filing(self, engine_index, fault):
        receipt = make_numbered_receipt(len(self.expected_filings))
        self.mailbox.deliver(receipt)
        self.expected_filings[receipt] = ExpectedFiling({"INBOX"}, False, is_receipt=True)
        self.deliver_mailing(is_read=False)
        self.deliver_mailing(is_read=True)
        self.sync_with_fault(engine_index, fault)

    @rule(engine_index=engine_indices, fault=move_faults)
    def clear_sender(self, engine_index, fault):
        engine = self.engines[engine_index]
        filing = engine.service.filing
        undo = filing.clear_inbox(
            filing.plan_cleanup([engine.service.senders.get_by_name(ADDRESS)])
        )
        self.cleanups.append((engine_index, undo))
        for raw, expected in self.expected_filings.items():
            if expected.is_receipt:
                continue
            if expected.is_observed and expected.folders == {"INBOX"}:
                expected.folders, expected.cleanup = {"Archive"}, undo
                expected.is_observed = False
            elif not expected.is_observed and engine.get_message_id(raw) in undo.message_ids:
                expected.folders.add("Archive")
                expected.cleanup = None
        self.sync_with_fault(engine_index, fault)

    @precondition(lambda self: self.cleanups)
    @rule(fault=move_faults)
    def undo_cleanup(self, fault):
        engine_index, undo = self.cleanups.pop()
        engine = self.engines[engine_index]
        engine.service.filing.undo_cleanup(undo)
        for raw, expected in self.expected_filings.items():
            if expected.cleanup is undo:
                expected.folders = {"INBOX"}
            elif "Archive" in expected.folders and engine.get_message_id(raw) in undo.message_ids:
                expected.folders.add("INBOX")
            else:
                continue
            expected.cleanup, expected.is_observed = None, False
        self.sync_with_fault(engine_index, fault)

    @rule(index=message_indices, destination=st.sampled_from(["INBOX", "Trash"]))
    def move_filed_message_as_user(self, index, destination):
        filed = [
            (raw, expected)
            for raw, expected in reversed(self.expected_filings.items())
            if expected.is_observed and expected.folders <= {"Archive", READ_LATER_FOLDER}
        ]
        if filed:
            raw, expected = filed[index % len(filed)]
            self.mailbox.move_message(raw, *expected.folders, destination)
            expected.folders, expected.cleanup, expected.is_observed = {destination}, None, False

    def check_filing_invariants(self, copies_by_message):
        for raw, expected in self.expected_filings.items():
            copies = copies_by_message[raw]
            context = (copies, expected, [get_move_history(engine, raw) for engine in self.engines])
            assert len(copies) == 1, context
            [(folder, flags)] = copies
            assert folder in expected.folders, context
            assert (r"\Seen" in flags) == expected.is_read, context
            for engine in self.engines:
                assert engine.get_label(raw) is None, context
                reasons = [reason for reason, _ in get_move_history(engine, raw)]
                assert reasons.count(MoveReason.READ_LATER) <= 1, context
            expected.folders, expected.is_observed = {folder}, True
