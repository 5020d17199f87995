import math

import pytest
from click.testing import CliRunner

from chaffinch_desktop.cli.evaluate import evaluate_corpus
from chaffinch_engine.types.settings import LearningMethod
from tests.support.app import run_chaffinch
from tests.support.mail import make_ham, make_spam

LABELS = ["spam", "ham"] * 26


@pytest.fixture
def index_path(tmp_path):
    (tmp_path / "the mail").mkdir()
    for n, label in enumerate(LABELS):
        (tmp_path / f"the mail/{n}").write_bytes(
            (make_spam if label == "spam" else make_ham)(n // 2)
        )
    path = tmp_path / "index"
    path.write_text("".join(f"{label} the mail/{n}\n" for n, label in enumerate(LABELS)))
    return path


def run_evaluate(*arguments):
    return CliRunner().invoke(evaluate_corpus, list(map(str, arguments)))


def evaluate_and_read_scores(index_path, *options):
    path = index_path.with_name("scores")
    assert run_evaluate(index_path, "--scores", path, *options).exit_code == 0
    return [line.split() for line in path.read_text().splitlines()]


def test_evaluate_prints_metrics_and_writes_no_user_data(index_path, isolated_home):
    assert "Ranking error (1-ROCA)" in run_chaffinch("evaluate", index_path).stdout
    assert not list(isolated_home.iterdir())


@pytest.mark.parametrize("options", [(), ("--drift",)])
def test_scores_file_has_one_line_per_message_in_index_order(index_path, options):
    (index_path.parent / "the mail/50").write_bytes(b"")
    rows = evaluate_and_read_scores(index_path, *options)
    assert [label for label, _, _ in rows] == LABELS
    assert all(math.isfinite(float(score)) for _, score, _ in rows)
    assert rows[50] == ["spam", "0.0", "unsure"]
    assert {verdict for _, _, verdict in rows} >= {"ham", "unsure"}


def test_method_options_change_scores(index_path):
    default_scores = evaluate_and_read_scores(index_path)
    assert evaluate_and_read_scores(index_path) == default_scores
    assert evaluate_and_read_scores(index_path, "--without", "rules") != default_scores
    assert evaluate_and_read_scores(index_path, "--with", "discretization") != default_scores


def test_ineffective_method_option_prints_warning(index_path):
    assert "--questions" in run_evaluate(index_path, "--without", "active-learning").stderr
    assert not run_evaluate(index_path, "--without", "active-learning", "--questions", 5).stderr


def test_help_lists_every_method():
    text = run_evaluate("--help").output
    assert all(method in text for method in LearningMethod)


@pytest.mark.parametrize(
    "options",
    [
        ("--with", "magic"),
        ("--with", "rules", "--without", "rules"),
        ("--noise", "2"),
        ("--labelled", "nan"),
    ],
)
def test_usage_error_exits_with_2(index_path, options):
    assert run_evaluate(index_path, *options).exit_code == 2


def test_index_accepts_utf16_crlf_and_backslashes(index_path):
    default_scores = evaluate_and_read_scores(index_path)
    text = (
        index_path.read_text().replace("spam ", "Spam\t").replace("/", "\\").replace("\n", " \r\n")
    )
    index_path.write_bytes(f"{text}\r\n".encode("utf-16"))
    assert evaluate_and_read_scores(index_path) == default_scores


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "lists no messages"), ("\njunk a", "Line 2"), ("ham", "Line 1"), ("ham a", "no file")],
)
def test_invalid_index_is_rejected_with_line_number(index_path, text, cause):
    index_path.write_text(text)
    assert cause in str(run_evaluate(index_path).exception)


def test_unwritable_scores_file_is_rejected(index_path):
    result = run_evaluate(index_path, "--scores", index_path / "scores")
    assert result.exit_code == 1
    assert "scores" in result.stderr


def test_scores_option_refuses_to_overwrite_index(index_path):
    before = index_path.read_bytes()
    assert run_evaluate(index_path, "--scores", index_path).exit_code == 2
    assert index_path.read_bytes() == before


def test_single_class_corpus_reports_no_metrics(index_path):
    index_path.write_text("ham the mail/1")
    assert "need both spam and good mail" in run_evaluate(index_path).output
