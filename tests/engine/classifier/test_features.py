import pickle
import sys

import numpy as np
import pytest

from chaffinch_engine.classifier.features import hashing
from chaffinch_engine.classifier.features.namespaces import Namespace
from chaffinch_engine.classifier.features.sender_headers import read_sender_headers
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.settings import LearningMethod
from tests.support.classifier import extract_raw_features, parse_raw_message
from tests.support.mail import compose_message, make_ham, make_spam

EMPTY_MESSAGE = b"Subject: \n\n"


def hash_words(text):
    return hashing.tokenize_texts([text]).hash_words().values.tolist()


def get_indices(raw, namespace):
    return set(extract_raw_features(raw).get_indices(namespace).tolist())


def are_vectors_equal(first, second):
    return all(np.array_equal(*pair) for pair in zip(first, second, strict=True))


@pytest.mark.parametrize(
    "obfuscated",
    ["PILLS", "pílls", "p1lls", "рillѕ", "ｐｉｌｌｓ", "𝐩𝐢𝐥𝐥𝐬", "pi\u200bl\u00adls", "pi\u0301lls"],
)
def test_obfuscated_word_hashes_like_plain_word(obfuscated):
    assert hash_words(f"cheap {obfuscated} here") == hash_words("cheap pills here")


def test_distinct_words_have_distinct_hashes():
    assert len(set(hash_words("pills spill bills pill slip lips"))) == 6


@pytest.mark.parametrize(
    ("word", "sentence"), [("发票", "本公司代开发票欢迎来电"), ("สินค้า", "ขายสินค้าราคาถูก")]
)
def test_unspaced_script_sentence_contains_word_tokens(word, sentence):
    assert set(hash_words(word)[:-1]) <= set(hash_words(sentence))
    assert hash_words(word)[0] not in hash_words(sentence[::-1])


def test_tokenizer_accepts_full_unicode_range():
    assert hash_words("".join(map(chr, range(0, sys.maxunicode + 1, 37))))


def test_pickled_batch_vectors_equal_single_message_vectors():
    raws = [
        EMPTY_MESSAGE,
        *map(make_spam, range(30)),
        compose_message(body="汉字"),
        EMPTY_MESSAGE,
        *map(make_ham, range(30)),
        EMPTY_MESSAGE,
    ]
    batch_vectors = pickle.loads(
        pickle.dumps(
            create_extractor(methods=frozenset(LearningMethod)).extract_batch(
                [*map(parse_raw_message, raws)]
            )
        )
    )
    assert all(
        are_vectors_equal(first, extract_raw_features(raw, frozenset(LearningMethod)))
        for first, raw in zip(batch_vectors, raws, strict=True)
    )


def test_hidden_text_adds_signal_and_no_word_features():
    visible = compose_message(body="Buy now", html="<p>Buy now</p>")
    padded = compose_message(
        body="Buy now", html='<p>Buy now</p><p style="display:none">agenda</p>'
    )
    assert get_indices(padded, Namespace.WORDS) == get_indices(visible, Namespace.WORDS)
    assert get_indices(padded, Namespace.SIGNALS) > get_indices(visible, Namespace.SIGNALS)


def test_word_features_include_end_of_long_text():
    long_message = compose_message(body="lorem ipsum dolor\n" * 2500 + "jackpot")
    assert get_indices(compose_message(body="jackpot"), Namespace.WORDS) <= get_indices(
        long_message, Namespace.WORDS
    )


@pytest.mark.parametrize(
    "provider_header",
    [
        b"X-Spam-Flag: YES\r\n",
        b"Verdict-Of-Some-Provider: junk 97\r\n",
        b"Delivered-To: other@example.net\r\n",
        b"Received: from in.mx.example.org ([192.0.2.7]) by store.example.org; 7 Dec 2026\r\n",
        b"Received: from relay.example ([10.1.2.3]) by store.example.org\r\n",
    ],
)
def test_provider_headers_do_not_change_features(provider_header):
    assert are_vectors_equal(
        extract_raw_features(provider_header + make_spam(0)), extract_raw_features(make_spam(0))
    )


@pytest.mark.parametrize("tag", ["[SPAM] ", "***Bulk*** ", "{Junk?} [ext] ", "【垃圾邮件】"])
def test_subject_tags_are_stripped(tag):
    assert (
        read_sender_headers(parse_raw_message(compose_message(f"{tag}Lunch (today)"))).subject
        == "Lunch (today)"
    )


def test_recipient_address_in_body_is_masked():
    def get_words(address, to):
        return get_indices(compose_message(body=f"Dear {address}, verify", to=to), Namespace.WORDS)

    masked = get_words("a@b.example", "a@b.example")
    assert masked == get_words("c@d.example", "c@d.example")
    assert masked != get_words("c@d.example", "a@b.example")


def test_recipient_address_in_header_is_not_a_feature():
    raw = compose_message(to="Robin <a@b.example>")
    readdressed = raw.replace(b"<a@b.example>", b"<old.name77@c.d.example>")
    assert np.array_equal(
        extract_raw_features(raw).indices, extract_raw_features(readdressed).indices
    )
    unnamed = raw.replace(b"Robin <a@b.example>", b"a@b.example")
    assert not np.array_equal(
        extract_raw_features(raw).indices, extract_raw_features(unnamed).indices
    )
