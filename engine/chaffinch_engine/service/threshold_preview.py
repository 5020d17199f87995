"""The scores from which a front end previews the effect of a threshold."""

from chaffinch_engine.store import Store
from chaffinch_engine.training.threshold_tuning import get_outcomes
from chaffinch_engine.types.insights import ScoredMessage
from chaffinch_engine.types.probability import DEFAULT_THRESHOLD
from chaffinch_engine.verdicts.classification_service import ClassificationService

_MAX_MESSAGE_COUNT = 2000


def get_preview_scores(
    store: Store, classification: ClassificationService, account_id: int | None
) -> list[ScoredMessage]:
    """Return current probabilities, as lists and explanations show them.

    The stored probability is the one on arrival: it ignores later training, rules and reputation.
    """
    with store.transaction(read_only=True):
        outcomes = get_outcomes(store, _MAX_MESSAGE_COUNT, account_id)
        results = classification.get_stored_results([outcome.id for outcome in outcomes])
    return [
        outcome._replace(probability=result.probability)
        for outcome in outcomes
        if (result := results[outcome.id]).score is not None and not result.user_rule
        if not (outcome.is_presumed_ham and result.probability >= DEFAULT_THRESHOLD)
    ]
