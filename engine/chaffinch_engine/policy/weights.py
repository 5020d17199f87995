"""The log-odds that the policy adds to the classifier's. Scores and explanations both read this."""

from chaffinch_engine.policy.fitted_weights import FITTED_WEIGHTS
from chaffinch_engine.types.senders import Reputation
from chaffinch_engine.types.warnings import WarningCode

type WeightCode = Reputation | WarningCode

# Below the default threshold of 2.2, so that one adverse code does not junk a neutral text.
MAX_ADVERSE_WEIGHT = 2.0
# The classifier's log-odds are below 12, so the sum is negative whatever the text.
_RELATIONSHIP_WEIGHT = -12.0
# The classifier adds about 1 for a failure by itself.
_AUTHENTICATION_WEIGHT = MAX_ADVERSE_WEIGHT - 1

# Constants chosen to meet requirements. tools/fit_reputation.py does not fit these.
FIXED_WEIGHTS: dict[WeightCode, float] = {
    Reputation.PRIVATE_REPLY: _RELATIONSHIP_WEIGHT,
    Reputation.CORRESPONDENT: _RELATIONSHIP_WEIGHT,
    Reputation.CONTACT: _RELATIONSHIP_WEIGHT,
    Reputation.UNVERIFIED: 0.0,
    Reputation.MIXED_SOURCE: 0.0,
    Reputation.UNKNOWN_SENDER: 0.0,
    # Reflects the cost of a junked booking. The corpora have almost no receipts from small firms.
    Reputation.SELF_LINKED_TRANSACTIONAL: -3.0,
    # A follow-up is short and quotes earlier mail, so its text scores as ham.
    Reputation.JUNKED_THREAD: 8.0,
    # A junked mailing scores like a ham one, and transactional mail does not get this code.
    Reputation.JUNKED_MAILING: 10.0,
    WarningCode.AUTHENTICATION_FAILED: _AUTHENTICATION_WEIGHT,
    WarningCode.AUTHENTICATION_MISSING: _AUTHENTICATION_WEIGHT,
    WarningCode.OWN_ADDRESS_FAILED: _AUTHENTICATION_WEIGHT,
}
# Estimated, because the corpora have too few examples to fit them.
_ESTIMATED_WEIGHTS: dict[WeightCode, float] = {
    Reputation.NON_MAILING: -4.0,  # offsets the wording shared with the sender's junked mailings
    Reputation.PUBLIC_REPLY: -3.0,  # spammers can copy an ID from a list archive, but few do
    **dict.fromkeys(WarningCode, MAX_ADVERSE_WEIGHT),
}
WEIGHTS = _ESTIMATED_WEIGHTS | FITTED_WEIGHTS | FIXED_WEIGHTS
