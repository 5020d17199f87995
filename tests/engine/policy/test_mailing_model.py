import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from chaffinch_engine.policy.categories import categorize_message
from chaffinch_engine.types.senders import MessageCategory
from tests.support.classifier import parse_raw_message
from tests.support.mail import compose_message

TOOL_PATH = Path(__file__).parents[3] / "tools" / "make_mailing_weights.py"
UNSUBSCRIBE_HEADERS = {"List-Unsubscribe": "<https://shop.example/u>"}


def categorize_raw_message(subject, text, headers):
    parsed = parse_raw_message(compose_message(subject, text, headers=headers))
    return categorize_message(parsed, dict(parsed.headers))


@pytest.mark.parametrize(
    ("subject", "text", "expected_category"),
    [
        (
            "Stop using this toaster",
            "A fault can cause a fire. Please return it.",
            MessageCategory.TRANSACTIONAL,
        ),
        (
            "No water on Tuesday",
            "We are replacing a main in your street.",
            MessageCategory.TRANSACTIONAL,
        ),
        (
            "About the bicycle",
            "Is it still available? I could come tomorrow.",
            MessageCategory.TRANSACTIONAL,
        ),
        (
            "Zug fällt aus",
            "Wegen eines Unwetters entfällt Ihre Fahrt leider.",
            MessageCategory.TRANSACTIONAL,
        ),
        (
            "運休のご案内",
            "大雪の影響により本日の列車は運休となりました。",
            MessageCategory.TRANSACTIONAL,
        ),
        ("Ƕƿ", "ƺƾ ǂǁ", MessageCategory.TRANSACTIONAL),
        (
            "Boots are 30% off",
            "Shop our big sale before it ends this weekend.",
            MessageCategory.BULK,
        ),
        ("Jetzt 25 % sparen", "Entdecken Sie neue Angebote für den Garten.", MessageCategory.BULK),
        (
            "冬のセール開催中",
            "人気のコートがお得。限定クーポンで最大30%割引、送料無料。",
            MessageCategory.BULK,
        ),
    ],
)
def test_model_applies_only_to_messages_with_unsubscribe_header(subject, text, expected_category):
    assert categorize_raw_message(subject, text, UNSUBSCRIBE_HEADERS) is expected_category
    assert categorize_raw_message(subject, text, {}) is MessageCategory.PERSONAL


def test_generated_weights_omit_words_from_fewer_than_three_senders(tmp_path):
    for index in range(9):
        text = f"zzcommon {'zzrare' if index % 3 else ''}"
        raw = compose_message(f"Issue {index}", text, headers=UNSUBSCRIBE_HEADERS)
        (tmp_path / f"newsletter-site{index % 3}.example-{index}.eml").write_bytes(raw)
    output_path = tmp_path / "weights.py"

    subprocess.run([sys.executable, TOOL_PATH, tmp_path, "--output", output_path], check=True)

    weights = runpy.run_path(str(output_path))["WEIGHTS"]
    assert weights["zzcommon"] > 0 > weights["invoice"]
    assert "zzrare" not in weights
