import pytest

from chaffinch_engine.classifier.features.namespaces import Namespace, get_namespaces
from chaffinch_engine.training.bundled import load_pretrained_model
from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.settings import DEFAULT_METHODS, LearningMethod
from tests.support.classifier import (
    extract_raw_features,
    is_scored_as_spam,
    make_example,
    make_training_examples,
    train_with_pretrained,
    train_without_pretrained,
)
from tests.support.mail import compose_message, make_ham

LOAN = (
    "Dear Sir/Madam, we offer urgent business and personal loans at a low rate of {n} percent. "
    "Kindly get back to me with your full name, country and the amount needed. {more}"
)
ADVERTS = [
    "发票代开，价格优惠，欢迎来电咨询合作",
    "专业培训课程，名额有限，请尽快报名",
    "高效获客软件，免费试用",
]
PERSONAL_TEXTS = {
    "zh": "小林你好，上周借你的那把梯子放回楼道了。周末有空来我家吃饺子吧。",
    "hy": "Բարև, վաղը երեկոյան տատիկի մոտ ենք գնում։ Եթե կարող ես, բեր այն գիրքը։",
    "da": "Hej, tak for sidst. Vi har fundet din vante i bilen, så jeg tager den med på torsdag.",
}


def compose_loan_spam(n, extra_text=""):
    return compose_message(
        subject="Loan offer", body=LOAN.format(n=n, more=extra_text), sender=f"a@loan{n}.example"
    )


def build_inbox_examples():
    return [make_example(make_ham(n), False, LabelSource.INFERRED) for n in range(120)]


def test_pretrained_model_weights_only_text_and_signal_namespaces():
    model = load_pretrained_model()
    weighted = set(get_namespaces(model.indices[model.weights != 0]).tolist())
    assert weighted == {Namespace.WORDS, Namespace.BIGRAMS, Namespace.SUBJECT, Namespace.SIGNALS}


@pytest.mark.parametrize("language", PERSONAL_TEXTS)
def test_pretrained_score_ignores_exclamation_mark_and_digits_in_address(language):
    text = PERSONAL_TEXTS[language]
    plain = compose_message(subject=text[:12], body=text, sender="Kim <kim@post.example>")
    casual = compose_message(
        subject=f"{text[:12]}!", body=text, sender="Kim <kim1977@post.example>"
    )
    scores = train_with_pretrained(build_inbox_examples()).classifier.score_batch(
        [extract_raw_features(plain), extract_raw_features(casual)]
    )
    assert scores[1] == pytest.approx(scores[0], abs=0.5)


def test_single_correction_overrides_pretrained_model_for_similar_messages():
    later_spam = compose_loan_spam(4, "Reply now to receive your funds within 24 hours.")
    assert is_scored_as_spam(train_with_pretrained(build_inbox_examples()).classifier, later_spam)
    assert not is_scored_as_spam(
        train_with_pretrained(
            [*build_inbox_examples(), make_example(compose_loan_spam(3, "No credit check."), False)]
        ).classifier,
        later_spam,
    )


@pytest.mark.parametrize("language", PERSONAL_TEXTS)
def test_language_seen_only_in_spam_does_not_junk_ham(language):
    text = PERSONAL_TEXTS[language]
    junk = [
        compose_message(
            subject=text[n::3],
            body=f"{text[::-1]} {ADVERTS[n % 3]} {n}",
            sender=f"{n}@a{n}.example",
        )
        for n in range(15)
    ]
    examples = [
        *make_training_examples(60),
        *(make_example(raw, True, LabelSource.INFERRED) for raw in junk),
    ]
    personal_message = compose_message(subject=text[:12], body=text, sender="friend@home.example")
    assert not is_scored_as_spam(train_with_pretrained(examples).classifier, personal_message)


def test_contact_form_with_mostly_spam_scores_enquiries_as_ham():
    def compose_form_submission(text):
        body = f"A visitor has filled in the contact form of your web site. They wrote:\n{text}"
        return compose_message(
            subject="New message from your site", body=body, sender="www@pottery.example"
        )

    enquiries = [
        "Is the blue jug still for sale?",
        "Do you fire other people's pots?",
        "Are you open on Sunday?",
    ]
    examples = [
        *build_inbox_examples(),
        *(
            make_example(compose_form_submission(LOAN.format(n=n, more="")), True)
            for n in range(27)
        ),
        *(
            make_example(compose_form_submission(text), False, LabelSource.INFERRED)
            for text in enquiries
        ),
    ]
    texts = ["Could my daughter join the class in May?", LOAN.format(n=99, more="")]
    classifier = train_with_pretrained(examples).classifier
    enquiry, offer = classifier.score_batch(
        [extract_raw_features(compose_form_submission(text)) for text in texts], [True] * 2
    )
    assert enquiry < 0 < offer


def test_disabled_pretrained_model_still_limits_weights_of_common_ham_phrases():
    methods = DEFAULT_METHODS - {LearningMethod.PRETRAINED}
    phrases = "I am not sure if this is the right place to ask, but let me know what you think."

    def compose_prize(n):
        return compose_message(
            f"Prize {n}", f"Claim your jackpot. {phrases * (n % 2)}", f"w@{n}.example"
        )

    examples = make_training_examples(spam_factory=compose_prize, methods=methods)
    personal_message = extract_raw_features(
        compose_message("A question", phrases, "ann@elsewhere.example"), methods
    )
    classifier = train_with_pretrained(examples, methods).classifier
    assert classifier.score(personal_message) < train_without_pretrained(examples, methods).score(
        personal_message
    )
