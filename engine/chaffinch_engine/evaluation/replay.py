"""Delivers labelled mail to a simulated mailbox, where a simulated user labels some of it."""

import math
import random
from collections import deque
from collections.abc import Sequence

from chaffinch_engine.evaluation.mailbox import SimulatedMailbox, SimulatedMessage
from chaffinch_engine.sync.state import corrections
from chaffinch_engine.training.review_queue import ReviewPool
from chaffinch_engine.training.threshold_tuning import get_suggested_threshold
from chaffinch_engine.types.labels import Label, LabelSource, Verdict
from chaffinch_engine.types.settings import LearningMethod
from chaffinch_engine.types.simulation import Prediction, SimulatedUser
from chaffinch_engine.types.timing import DEFAULT_TIMING

MESSAGES_PER_WEEK = 300  # sets the simulated delivery interval, as a corpus has no timing
_QUESTION_BATCH_SIZE = 10
_THRESHOLD_TUNING_PERIOD = 50
_PROBABILITY_EPSILON = 1e-15


class Replay:
    """Messages are identified by their index in arrival order."""

    def __init__(
        self, mailbox: SimulatedMailbox, user: SimulatedUser, message_count: int, seed: int = 0
    ) -> None:
        """The user's review questions are spread evenly over `message_count` deliveries."""
        self.mailbox = mailbox
        self.user = user
        self.outcomes: list[Prediction] = []
        self.click_count = 0
        self._methods = mailbox.model_cache.get_methods()
        self._message_count = message_count
        self._indices_by_id: dict[int, int] = {}  # arrival index by message ID
        self._pending_labels: deque[tuple[int, int]] = deque()  # (due index, message ID)
        self._asked_question_count = 0
        self._seed = seed

    def deliver_message(self, raw: bytes, is_spam: bool) -> SimulatedMessage:
        """Deliver and classify `raw`, then apply the user's actions that are due."""
        mailbox, index = self.mailbox, len(self.outcomes)
        mailbox.now += DEFAULT_TIMING.self_training_grace_seconds / MESSAGES_PER_WEEK
        mail = mailbox.deliver_message(SimulatedMessage(raw))
        mailbox.run_sync_cycle()
        self.outcomes.append(self._create_outcome(mail, is_spam))
        if mail.message_id is not None:
            self._indices_by_id[mail.message_id] = index
            if self._should_label(index):
                self._pending_labels.append((index + self.user.label_delay, mail.message_id))
        while self._pending_labels and self._pending_labels[0][0] <= index:
            self._label_messages([self._pending_labels.popleft()[1]])
        self._answer_due_questions()
        mailbox.trainer.retrain_if_due()
        if (
            LearningMethod.THRESHOLD_TUNING in self._methods
            and index % _THRESHOLD_TUNING_PERIOD == 0
        ):
            self._apply_suggested_threshold()
        return mail

    def get_labels(self) -> dict[int, Label]:
        return {
            self._indices_by_id[message_id]: label
            for message_id, label in self.mailbox.store.labels.get_examples()
        }

    def answer_questions(self, question_count: int) -> None:
        """Label up to `question_count` messages. Without active learning, they are random."""
        pool = ReviewPool(self.mailbox.store, self.mailbox.model_cache)
        if LearningMethod.ACTIVE_LEARNING in self._methods:
            selected_ids = pool.select_questions(question_count)
        else:
            selected_ids = self._create_rng("ask", self.click_count).sample(
                pool.message_ids, min(question_count, len(pool.message_ids))
            )
        for message_id in selected_ids:
            self._label_messages([message_id])

    def label_first_group(self) -> bool:
        """Give the first group its most typical member's label. Return whether one exists."""
        if groups := ReviewPool(self.mailbox.store, self.mailbox.model_cache).find_groups():
            self._label_messages(groups[0].message_ids)
            self.mailbox.trainer.retrain_if_due()
        return bool(groups)

    def _create_outcome(self, mail: SimulatedMessage, is_spam: bool) -> Prediction:
        model_cache, result = self.mailbox.model_cache, mail.arrival_result
        if not (result and mail.message_id):
            return Prediction(is_spam, 0.0, Verdict.UNSURE)
        if result.score is None and (features := model_cache.features.get_vector(mail.message_id)):
            # A model that is not ready gives no verdict, but its score still ranks messages.
            return Prediction(is_spam, model_cache.get_classifier().score(features), result.verdict)
        spam_probability = min(
            max(result.probability, _PROBABILITY_EPSILON), 1 - _PROBABILITY_EPSILON
        )
        return Prediction(
            is_spam, math.log(spam_probability / (1 - spam_probability)), result.verdict
        )

    def _should_label(self, index: int) -> bool:
        is_spam, _, verdict = self.outcomes[index]
        if self.user.labels_errors_only and verdict is (Verdict.SPAM if is_spam else Verdict.HAM):
            return False
        return self._create_rng("label", index).random() < self.user.label_fraction

    def _label_messages(self, message_ids: Sequence[int]) -> None:
        store, index = self.mailbox.store, self._indices_by_id[message_ids[0]]
        is_mislabelled = self._create_rng("err", index).random() < self.user.noise_rate
        self.click_count += 1
        label = Label(self.outcomes[index].is_spam != is_mislabelled, LabelSource.USER)
        with store.transaction():
            corrections.apply_labels(store, dict.fromkeys(message_ids, label))
        if pending_relabel := corrections.get_pending_relabel(store):
            corrections.resolve_pending_relabel(store, pending_relabel, is_confirmed=True)

    def _create_rng(self, purpose: str, index: int) -> random.Random:
        """Seed per decision, so that the user acts identically in runs with different methods."""
        return random.Random(f"{self._seed} {purpose} {index}")

    def _answer_due_questions(self) -> None:
        due_count = (
            self.user.query_budget * len(self.outcomes) // self._message_count
            - self._asked_question_count
        )
        if due_count >= _QUESTION_BATCH_SIZE or (
            due_count and len(self.outcomes) == self._message_count
        ):
            self._asked_question_count += due_count
            while due_count and self._should_label_groups() and self.label_first_group():
                due_count -= 1
            self.answer_questions(due_count)

    def _should_label_groups(self) -> bool:
        return (
            LearningMethod.CAMPAIGNS in self._methods
            and not self.mailbox.model_cache.get_readiness().is_ready
        )

    def _apply_suggested_threshold(self) -> None:
        store, cost = self.mailbox.store, self.user.false_positive_cost
        if cost and (threshold := get_suggested_threshold(store, cost)):
            store.settings.put("threshold", threshold)
