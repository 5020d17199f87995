import bz2
import codecs
import gzip
import lzma
import shutil
from pathlib import Path

import pytest

from chaffinch_engine.mail import mbox as mbox_module
from chaffinch_engine.mail.files import read_messages
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.types.errors import ChaffinchError

MBOX_LINE = b"From ada@example.com Mon Mar  2 09:00:00 2026\n"


def build_message(n, body=b"Fiction.\n"):
    return b"Subject: Number %d\n\n" % n + body


def build_mbox(messages):
    return b"".join(MBOX_LINE + raw.replace(b"\nFrom ", b"\n>From ") + b"\n" for raw in messages)


def read_truncated(path):
    return [(name, truncate_message(raw)) for name, raw in read_messages(path)]


@pytest.mark.parametrize(
    "transform",
    [
        lambda raw: raw,
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: raw.replace(b"\n", b"\r"),
        lambda raw: codecs.BOM_UTF8 + raw,
        lambda raw: b"\n" + raw,
        lambda raw: raw.decode().encode("utf-16"),
        lambda raw: raw.replace(MBOX_LINE, b"From - Mon Mar 02 09:00:00 2026\n"),
        lambda raw: raw.replace(MBOX_LINE, b"From \n"),
        lambda raw: raw.replace(MBOX_LINE, b"From - \n"),
        lambda raw: raw.replace(MBOX_LINE, b"From ada@example.com\n"),
    ],
)
def test_mbox_messages_are_named_by_position(transform, tmp_path):
    path = tmp_path / "Junk"
    messages = [build_message(n, "From é\n".encode()) for n in (1, 2, 3)]
    path.write_bytes(transform(build_mbox(messages)))
    assert read_truncated(path) == [(f"{path}:{n}", raw) for n, raw in enumerate(messages, 1)]


def test_mbox_from_lines_are_unescaped(tmp_path):
    (tmp_path / "mbox").write_bytes(build_mbox([build_message(1, b"From me\n")]))
    [(_, raw)] = read_messages(tmp_path / "mbox")
    assert b"\nFrom me\n" in raw


@pytest.mark.parametrize("chunk_size", [61, 4096, 1 << 20])
def test_mbox_message_size_is_bounded_for_any_chunk_size(chunk_size, tmp_path, monkeypatch):
    monkeypatch.setattr(mbox_module, "_CHUNK_SIZE", chunk_size)
    monkeypatch.setattr(mbox_module, "MAX_FILE_BYTES", 100_000)
    messages = [build_message(1), build_message(2, b"long line\n" * 14_000), build_message(3)]
    (tmp_path / "mbox").write_bytes(build_mbox(messages))
    raws = [raw for _, raw in read_messages(tmp_path / "mbox")]
    assert [truncate_message(raw) for raw in raws] == [truncate_message(raw) for raw in messages]
    assert max(map(len, raws)) == 100_000


@pytest.mark.parametrize("prefix", [b"", MBOX_LINE])
def test_single_message_is_not_split_at_from_line_in_body(prefix, tmp_path):
    raw = build_message(1, b"Hello.\n\nFrom 10:30 on we meet.\nAgenda: none\n\nFrom Ada\n")
    path = tmp_path / "saved.EML"
    path.write_bytes(prefix + raw)
    assert read_truncated(path) == [(str(path), raw)]


def test_emlx_length_prefix_and_plist_are_stripped(tmp_path):
    raw = build_message(1)
    (tmp_path / "1.emlx").write_bytes(b"%-10d\n%b<?xml?><plist/>\n" % (len(raw), raw))
    assert read_truncated(tmp_path / "1.emlx")[0][1] == raw


def write_messages(directory, names):
    for n, name in enumerate(names):
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(build_message(n))


def test_maildir_yields_only_cur_and_new(tmp_path):
    expected_names = ["cur/1:2,S", "new/2"]
    write_messages(
        tmp_path, [*expected_names, "tmp/3", ".Junk/cur/4", "Junk/cur/5", "dovecot-uidlist"]
    )
    assert [name for name, _ in read_truncated(tmp_path)] == [
        str(tmp_path / name) for name in expected_names
    ]


def test_directory_is_read_in_sorted_order_without_metadata_files(tmp_path):
    expected_names = ["a.EML", "b.txt", "dovecot-news.eml", "new/c.eml", "old/d.eml"]
    write_messages(
        tmp_path, [*reversed(expected_names), ".DS_Store", "._a.EML", "Thumbs.db", "Inbox.msf"]
    )
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [name for name, _ in read_truncated(tmp_path)] == [
        str(tmp_path / name) for name in expected_names
    ]


def test_missing_path_error_has_path_and_hint(tmp_path):
    with pytest.raises(ChaffinchError, match=r"nowhere.*Check that"):
        read_truncated(tmp_path / "nowhere")


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_file_is_read_like_uncompressed_file(compress, tmp_path):
    messages = [build_message(n, b"line\n" * 9_000) for n in (1, 2, 3)]
    (tmp_path / "a").write_bytes(compress(build_mbox(messages)))
    (tmp_path / "b").write_bytes(compress(messages[0]))
    names = [f"{tmp_path / name}" for name in ("a:1", "a:2", "a:3", "b")]
    assert read_truncated(tmp_path) == list(zip(names, [*messages, messages[0]], strict=True))


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("corrupt", [lambda data: data[:-9], lambda data: data[:12] + data[20:]])
def test_corrupt_compressed_file_raises_error(compress, corrupt, tmp_path):
    (tmp_path / "a").write_bytes(corrupt(compress(build_mbox(map(build_message, range(50))))))
    with pytest.raises(ChaffinchError, match="damaged or cut short"):
        read_truncated(tmp_path / "a")


def build_archive(archive_format, directory):
    write_messages(directory / "mail", ["a.eml"])
    return Path(
        shutil.make_archive(directory / "archive", archive_format, directory / "mail")
    ).read_bytes()


@pytest.mark.parametrize(
    ("content", "description"),
    [
        ("zip", "a zip archive"),
        ("tar", "a tar archive"),
        ("gztar", "a tar archive"),
        (gzip.compress(gzip.compress(build_message(1))), "compressed twice"),
        (b"!BDN\x01\x02\nFrom: a@example.com\n", "an Outlook data file"),
        (b"$1,000 3 0 20260302\n.MSG_COUNT 4 5 20260302\nfrom:ada 0 2 20260302\n", "a word list"),
        (b"4,5\r\nsubject:two words,1,0\r\n", "a word list"),
        (b"v\t3\tdb_version # this must be the first line!!!\n", "SpamAssassin's word list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsupported_format_raises_for_file_and_does_not_abort_directory(
    content, description, tmp_path
):
    write_messages(tmp_path / "given", ["b.eml"])
    path = tmp_path / "given" / "a"
    path.write_bytes(build_archive(content, tmp_path) if isinstance(content, str) else content)
    with pytest.raises(ChaffinchError, match=f"a is {description}"):
        read_truncated(path)
    assert [raw for _, raw in read_messages(path.parent)] == [b"", build_message(0)]


@pytest.mark.parametrize(
    ("status_header", "is_deleted"),
    [
        (b"X-Mozilla-Status: 0009", True),
        (b"X-Mozilla-Status: 100B", True),
        (b"X-Mozilla-Status: 8087", False),
        (b"X-Mozilla-Status2: 10200000", True),
        (b"X-Mozilla-Status2: 10800008", False),
        (b"X-Status: AD", True),
        (b"X-Status: Delivered", False),
        (b"X-A: b\n\nX-Mozilla-Status: 0008", False),
    ],
)
def test_deleted_mbox_message_is_skipped_without_renumbering(status_header, is_deleted, tmp_path):
    path = tmp_path / "Inbox"
    messages = [
        build_message(1),
        b"To: a@example.com\n%b\n%b" % (status_header, build_message(2)),
        build_message(3),
    ]
    path.write_bytes(build_mbox(messages).replace(b"\n", b"\r\n"))
    positions = (1, 3) if is_deleted else (1, 2, 3)
    assert read_truncated(path) == [
        (f"{path}:{n}", truncate_message(messages[n - 1])) for n in positions
    ]
    assert read_truncated(Path(f"{path}:2")) == [(f"{path}:2", truncate_message(messages[1]))]


def test_deleted_maildir_and_emlx_messages_are_skipped(tmp_path):
    write_messages(tmp_path, ["cur/1:2,ST", "cur/2:2,S", "cur/3.T"])
    for flags in (1, 3):
        plist = b"<key>flags</key>\n\t<integer>%d</integer>" % (1 << 33 | flags)
        raw = b"%d\n%b%b" % (len(build_message(1)), build_message(1), plist)
        (tmp_path / "cur" / f"flags{flags}.emlx").write_bytes(raw)
    assert [Path(name).name for name, _ in read_truncated(tmp_path)] == [
        "2:2,S",
        "3.T",
        "flags1.emlx",
    ]


def test_existing_file_name_takes_precedence_over_mbox_position_suffix(tmp_path):
    (tmp_path / "a").write_bytes(build_mbox([build_message(1), build_message(2)]))
    (tmp_path / "a:2").write_bytes(build_message(7))
    assert read_truncated(tmp_path / "a:2")[0][1] == build_message(7)
    with pytest.raises(ChaffinchError, match="no message number 3"):
        read_truncated(tmp_path / "a:3")
