"""The base class and the strategies that the rules of the mailbox state machine share."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

message_indices = st.integers(0, 7)
engine_indices = st.integers(0, 1)
fault_types = st.sampled_from(["after", "concurrent", "before"])
move_faults = st.tuples(
    st.sampled_from(["UID (MOVE|COPY)", "UID STORE", "UID STORE.*Deleted", "UID EXP"]), fault_types
)


class TwoEngineStateMachine(RuleBasedStateMachine):
    """A subclass sets `mailbox` and `engines`."""

    def sync_with_fault(self, engine_index, fault):
        """`fault` is (command pattern, type). "concurrent" syncs the other engine before it."""
        engine, (command, fault_type) = self.engines[engine_index], fault
        if fault_type == "concurrent":
            engine.proxy.run_before(command, self.engines[1 - engine_index].try_sync)
        elif fault_type == "before":
            engine.proxy.disconnect_before(command)
        else:
            engine.proxy.disconnect_after(command)
        engine.try_sync()
        engine.proxy.clear_faults()
