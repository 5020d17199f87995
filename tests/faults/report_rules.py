"""State machine rules for the daily digest and the `$Phishing` keyword."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.support.state_machine import TwoEngineStateMachine, engine_indices, fault_types
from tests.support.warned_mail import count_digests_by_day, is_digest, make_lookalike_message

digest_faults = st.tuples(
    st.sampled_from(["APPEND", "UID STORE.*Phishing", "UID STORE.*Listed"]), fault_types
)


class ReportRules(TwoEngineStateMachine):
    def __init__(self):
        super().__init__()
        self.warned_message = None
        self.is_warning_dismissed = False
        self.is_digest_required = False
        self.digest_folders = {}  # by raw digest, at the last check or move by the user

    def deliver_lookalike_and_interrupt_digest(self, engine_index, fault):
        self.warned_message = make_lookalike_message()
        self.mailbox.deliver(self.warned_message)
        for engine in self.engines:
            engine.service.settings.update(daily_digest=True)
        # After a lost APPEND, any later gap in the Inbox's UIDs may have been the digest.
        self.is_digest_required = fault != ("APPEND", "before")
        self.sync_with_fault(engine_index, fault)

    @precondition(lambda self: self.digest_folders)
    @rule(destination=st.sampled_from(["Junk", "INBOX", "Archive", "Trash"]))
    def move_digest_as_user(self, destination):
        raw, source = next(iter(self.digest_folders.items()))
        if source != destination:
            self.mailbox.move_message(raw, source, destination)
            self.digest_folders[raw] = destination

    @precondition(lambda self: self.digest_folders and not self.is_warning_dismissed)
    @rule(engine_index=engine_indices, fault_type=fault_types)
    def dismiss_warning(self, engine_index, fault_type):
        self.engines[engine_index].mark_message(self.warned_message, is_spam=False)
        self.is_warning_dismissed = True
        self.sync_with_fault(engine_index, ("UID STORE", fault_type))

    def check_report_invariants(self, copies_by_message):
        digests = [
            (raw, folder)
            for raw, copies in copies_by_message.items()
            if is_digest(raw)
            for folder, _ in copies
        ]
        counts = count_digests_by_day(raw for raw, _ in digests)
        assert set(counts.values()) <= {1}, counts
        assert digests or not self.is_digest_required
        assert self.digest_folders.items() <= set(digests), "a digest was moved or deleted"
        self.digest_folders = dict(digests)
        for raw, _ in digests:
            assert not any(engine.get_message_id(raw) for engine in self.engines)
        if self.warned_message:
            [(_, flags)] = copies_by_message[self.warned_message]
            assert ("$Phishing" in flags) != self.is_warning_dismissed, flags
            assert r"\Seen" not in flags
