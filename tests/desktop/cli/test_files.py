"""`train`, `classify` and `explain`."""

import mailbox as mail_stores

import pytest

from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    read_cli_label_counts,
    run_chaffinch,
    write_message_files,
    write_training_directories,
)
from tests.support.mail import compose_message, make_ham, make_spam


@pytest.fixture
def training_directories(tmp_path):
    spam_directory, ham_directory = write_training_directories(tmp_path)
    run_chaffinch("train", "--spam", spam_directory, "--ham", ham_directory)
    return spam_directory, ham_directory


def run_classify(*paths):
    return [line.split("\t") for line in run_chaffinch("classify", *paths).stdout.splitlines()]


def test_classify_prints_one_line_per_file_including_empty_file(training_directories, tmp_path):
    directory = write_message_files(tmp_path / "new", [make_spam(100), b"", make_ham(100)])

    lines = run_classify(directory)

    assert [(verdict, name) for verdict, _, name in lines] == [
        ("spam", f"{directory}/0000.eml"),
        ("unsure", f"{directory}/0001.eml"),
        ("ham", f"{directory}/0002.eml"),
    ]
    assert float(lines[0][1]) >= float(run_chaffinch("threshold").stdout) > float(lines[2][1])
    assert read_cli_label_counts() == {
        "spam": TRAINING_COUNT_PER_CLASS,
        "ham": TRAINING_COUNT_PER_CLASS,
    }


def test_mbox_and_maildir_scores_equal_single_file_scores(training_directories, tmp_path):
    raw_messages = [
        make_message(n) for n in range(100, 400) for make_message in (make_spam, make_ham)
    ]
    mbox, maildir = mail_stores.mbox(tmp_path / "mbox"), mail_stores.Maildir(tmp_path / "maildir")
    for raw in raw_messages:
        mbox.add(raw.replace(b"\r\n", b"\n"))
    mbox.close()
    maildir.add(raw_messages[0])
    single_file_results = [
        line[:2] for line in run_classify(write_message_files(tmp_path / "few", raw_messages[:5]))
    ]

    mbox_results = [line[:2] for line in run_classify(tmp_path / "mbox")]

    assert (len(mbox_results), mbox_results[:5]) == (len(raw_messages), single_file_results)
    assert run_classify(tmp_path / "maildir")[0][:2] == single_file_results[0]


def test_repeated_training_counts_once_and_latest_label_applies(training_directories):
    spam_directory, _ = training_directories
    run_chaffinch("train", "--spam", spam_directory)
    run_chaffinch("train", "--ham", spam_directory / "0000.eml")

    assert read_cli_label_counts() == {
        "spam": TRAINING_COUNT_PER_CLASS - 1,
        "ham": TRAINING_COUNT_PER_CLASS + 1,
    }
    assert run_classify(spam_directory / "0000.eml")[0][0] == "ham"


def test_missing_path_fails_with_one_line_and_stores_no_labels(tmp_path):
    spam_directory, _ = write_training_directories(tmp_path)

    failed = run_chaffinch(
        "train", "--spam", spam_directory, "--ham", tmp_path / "typo", expected_exit_code=1
    )

    [line] = failed.stderr.splitlines()
    assert "typo" in line
    assert read_cli_label_counts() == {"spam": 0, "ham": 0}


def test_explain_prints_contributions_and_matching_rule(training_directories, tmp_path):
    (path := tmp_path / "message.eml").write_bytes(make_spam(100))
    assert "Speaks for spam:\n  +" in run_chaffinch("explain", path).stdout

    run_chaffinch("rule", "add", "allow", "subject-longer", "0")

    assert "Verdict: ham" in (output := run_chaffinch("explain", path).stdout)
    assert "your rule: the subject is longer than 0 characters" in output


def test_output_strips_terminal_control_characters(training_directories, tmp_path):
    control_text = "a\x1b[2J\u202eb\tc\nd"
    path = tmp_path / f"{control_text}.eml"
    path.write_bytes(
        compose_message(subject="prize \x1b]0;owned\x07", body=f"claim {control_text}")
    )

    assert run_classify(path)[0][2] == f"{tmp_path}/a[2Jb c d.eml"
    assert not set(run_chaffinch("explain", path).stdout) & set("\x1b\x07\u202e")
    assert "\x1b" not in run_chaffinch("classify", f"{path}.missing", expected_exit_code=1).stderr


def test_train_reads_from_pipe():
    run_chaffinch("train", "--spam", "/dev/stdin", stdin=make_spam(0).decode())

    assert read_cli_label_counts() == {"spam": 1, "ham": 0}


def write_mbox(path, header_message_pairs):
    path.write_bytes(
        b"".join(
            b"From - \n%b\n%b\n" % (header.encode(), raw) for header, raw in header_message_pairs
        )
    )
    return path


def test_train_skips_messages_expunged_by_thunderbird(tmp_path):
    present, expunged = "X-Mozilla-Status: 0001", "X-Mozilla-Status: 0009"
    junk = write_mbox(
        tmp_path / "Junk",
        [(present, make_spam(0)), (present, make_spam(1)), (expunged, make_ham(0))],
    )
    inbox = write_mbox(
        tmp_path / "Inbox",
        [(expunged, make_spam(0)), (expunged, make_spam(1)), (present, make_ham(0))],
    )

    run_chaffinch("train", "--spam", junk, "--ham", inbox)

    assert read_cli_label_counts() == {"spam": 2, "ham": 1}
    assert [name for _, _, name in run_classify(inbox)] == [f"{inbox}:3"]


@pytest.mark.parametrize(
    ("name", "options", "counts"),
    [
        ("All mail.mbox", ["--ham"], {"spam": 0, "ham": 2}),
        ("All mail.mbox", ["--spam"], {"spam": 2, "ham": 0}),
        ("All mail.mbox", ["--spam", "--ham"], {"spam": 2, "ham": 2}),
        ("Missed.mbox", ["--spam"], {"spam": 3, "ham": 0}),
    ],
)
def test_train_respects_gmail_takeout_labels(name, options, counts, tmp_path):
    labels = [
        "Spam,Unread",
        "=?UTF-8?B?0KHQv9Cw0Lw=?=",
        "Opened,\n Trash",
        "Inbox,Spam talk",
        "Archived,Missed",
    ]
    header_message_pairs = [
        (f"X-Gmail-Labels: {label}", make_ham(n)) for n, label in enumerate(labels)
    ]
    path = write_mbox(tmp_path / name, header_message_pairs)

    run_chaffinch("train", *[word for option in options for word in (option, path)])

    assert read_cli_label_counts() == counts


def test_classify_reads_stdin_and_explain_accepts_mbox_entry_names(training_directories, tmp_path):
    path = write_mbox(
        tmp_path / "mbox", [("X-Status: A", make_spam(100)), ("X-Status: A", make_ham(100))]
    )
    lines = run_classify(path)

    piped = run_chaffinch("classify", "-", stdin=f"From - \nX-Status: D\n{make_spam(100).decode()}")

    assert piped.stdout == f"spam\t{lines[0][1]}\t-\n"
    assert [verdict for verdict, _, _ in lines] == ["spam", "ham"]
    for verdict, _, name in lines:
        assert run_chaffinch("explain", name).stdout.startswith(f"Verdict: {verdict},")
