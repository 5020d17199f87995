import json

import pytest
from click.testing import CliRunner

from chaffinch_desktop.cli.evaluate import evaluate_corpus
from chaffinch_desktop.cli.files import train_from_files
from chaffinch_desktop.cli.marking import mark_messages
from chaffinch_desktop.cli.messages import list_messages
from chaffinch_desktop.cli.settings import show_or_set_threshold
from tests.support.app import make_account_options, run_chaffinch


@pytest.mark.parametrize(
    ("command", "arguments", "name", "expected"),
    [
        *(
            (evaluate_corpus, ["index", "--threshold", text], "threshold", 0.95)
            for text in ("95%", "95 %", "95\u00a0%", "0,95", ".95", "95,0%")
        ),
        (evaluate_corpus, ["index", "--threshold", "99.9%"], "threshold", 0.999),
        (evaluate_corpus, ["index", "--threshold", "Cautious"], "threshold", 0.99),
        (evaluate_corpus, ["index", "--noise", "0.5%"], "noise", 0.005),
        (mark_messages, ["good", "1"], "label", "ham"),
        (mark_messages, ["Spam", "1"], "label", "spam"),
        (list_messages, ["--verdict", "good"], "verdict", "ham"),
        (list_messages, ["--in", "Junk"], "folder_category", "junk"),
    ],
)
def test_alternative_spelling_is_parsed(command, arguments, name, expected):
    assert command.make_context("command", [*arguments]).params[name] == expected


def test_good_option_is_alias_of_ham_option():
    context = train_from_files.make_context("train", ["--good", "a", "--ham", "b"])
    assert [path.name for path in context.params["ham"]] == ["a", "b"]


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["95"], "write 95% or 0.95"),
        (["0.95%"], "Write 95% or"),
        (["101%"], "not between"),
        (["1e9999999"], "not between"),
        (["0%"], "above 0"),
        (["9", "5%"], "not a number"),
        (["--shared"], "needs --account"),
    ],
)
def test_invalid_threshold_is_explained(arguments, expected_error):
    result = CliRunner().invoke(show_or_set_threshold, arguments)
    assert (result.exit_code, expected_error in result.output) == (2, True), result.output


def test_account_threshold_is_set_reported_and_removed(mailbox):
    address = mailbox.account.address
    run_chaffinch("account", "add", *make_account_options(mailbox.account))
    output = run_chaffinch("threshold", "99", "%", "--account", address.upper(), "--json").stdout
    assert json.loads(output) == {
        "threshold": 0.99,
        "account": address,
        "shared": 0.9,
        "own": {address: 0.99},
    }
    assert run_chaffinch("threshold", "95%").stdout == "0.95\n"
    status = json.loads(run_chaffinch("status", "--json").stdout)
    assert (status["threshold"], status["accounts"][0]["threshold"]) == (0.95, 0.99)
    assert run_chaffinch("threshold", "--account", address, "--shared").stdout == "0.95\n"
