"""The tuned constants between a feature vector and its log-odds. All weights are fitted.

docs/accuracy.md names the corpora that they were tuned on. Margins and scores are in log-odds.
LLR is the naive Bayes log-likelihood ratio; `scoring/formula.py` defines a message's mean LLR.
"""

# Naive Bayes
COUNT_SMOOTHING = 0.3
BACKGROUND_HAM_FRACTION = 0.2  # of the user's ham, imputed from the pretrained ham frequencies
LLR_DAMPING = 4.0  # keeps the mean LLR of a message with few features near 0
LLR_SCALE = 6.0  # the magnitude of the mean LLR when all features agree, at coefficient 1

# Fitting the coefficients of the pretrained score and the two mean LLRs
PRIOR_SAMPLE_COUNT = 30  # pseudo-observations for each coefficient, once spam is plentiful
HALF_WEIGHT_SPAM_COUNT = 30  # spam examples at which a mean LLR's prior coefficient is 1/2
# The pretrained scores of ham and spam centroids, which represent a cluster's hardest members.
CENTROID_SCORES = (0.4, 3.0)

# Fitting the feature weights
PRIOR_VARIANCE = 12.0
HAM_FREQUENCY_PENALTY = 20.0  # a feature's prior scale is divided by 1 + this * its ham frequency
HEADER_PRIOR_SCALE = 0.3  # ham shares a relay's or mail program's headers with the spam it carries
SPAM_MARGIN = 18.0  # with few spam examples, so that each generalizes to similar messages
HAM_MARGIN = 4.0  # with many spam examples
FALSE_POSITIVE_COST = 3.0  # the weight of ham that scores as spam

# Labels
WEAK_LABEL_WEIGHT = 0.25
MIN_FOLDER_NOISE_RATE = 0.02
TOLERATED_USER_ERRORS = 10  # explicit labels count as noisy only above this many contradictions
REGULAR_SENDER_COUNT = 3  # ham from a domain with this many ham messages is never treated as noise
TEMPLATE_FREQUENCY = 0.7  # within one sender's spam or ham

# Features that the provider adds: those in more than this fraction of spam, and rare in ham
MAX_SPAM_FREQUENCY = 0.8
MAX_ROUTING_SPAM_FREQUENCY = 0.05  # of relays and link hosts, which a new gateway changes at once
MIN_LEAKAGE_COUNT = 10

# Scoring
# The vocabulary coverage over which the gain on a positive personal score rises from 0 to 1.
COVERAGE_RANGE = (0.2, 0.5)
# A good-word attack needs at least this many non-spam bigrams to hide spam.
MIN_ATTACK_BIGRAM_COUNT = 100
# Per unit by which the score of the spam-like lines is below MIN_INSTANCE_SCORE.
INSTANCE_SCORE_PENALTY = 3.0
# High, because ham also has some spam-like lines.
MIN_INSTANCE_SCORE = 4.5
NEAR_DUPLICATE_RANGE = (0.65, 0.8)  # Jaccard similarity over which a correction takes effect
SAME_SENDER_BONUS = 0.2  # added to that similarity
MIN_CONTAINMENT = 0.95  # of junked mail, in a near-duplicate whose sender also sends ham
NEAREST_CORRECTION_SHARPNESS = 20.0  # a correction's weight is exp(this * similarity)
NEAR_DUPLICATE_SCORE = 9.0
MAX_LOG_ODDS = 12.0  # so that no text outweighs the policy's weight for a correspondent
