import codecs

import pytest

from chaffinch_engine.mail.files import read_messages
from chaffinch_engine.mail.identity import (
    HEADER_KEY_LENGTH,
    IDENTITY_HEADERS,
    compute_header_key,
    compute_identity,
)
from chaffinch_engine.mail.truncation import MAX_READ_BYTES, truncate_message
from chaffinch_engine.types.errors import UnreadableMessageError

SHORT = (
    "Received: from a.example.com\n\tby mx.example.org; Mon, 2 Mar 2026 09:00:00 +0000\n"
    "From: ada@example.com\nTo: robin@example.org\nSubject: Fiction,\n folded\n"
    "Message-ID: <1@example.com>\n\nCafé at ten.\n\nFrom here on, it is fiction.\n"
).encode()
LONG = SHORT + b"".join(b"line %d\n" % n for n in range(30_000))
MBOX_LINE = b"From ada@example.com Mon Mar  2 09:00:00 2026\n"
STORAGE_FORMATS = {
    "CRLF": lambda raw: raw.replace(b"\n", b"\r\n"),
    "CR": lambda raw: raw.replace(b"\n", b"\r"),
    "CR CR LF": lambda raw: raw.replace(b"\n", b"\r\r\n"),
    "BOM": lambda raw: codecs.BOM_UTF8 + raw,
    "UTF-16": lambda raw: raw.decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda raw: codecs.BOM_UTF16_BE + raw.decode().encode("utf-16-be"),
    "mbox": lambda raw: MBOX_LINE + raw.replace(b"\nFrom ", b"\n>From ") + b"\n",
    "blank lines": lambda raw: b"\n" + raw + b"\n\n\n",
    "bookkeeping": lambda raw: (
        b"X-Mozilla-Status: 0001\nX-Keywords: a\n b\n"
        + raw.replace(b"\n\n", b"\nSTATUS: RO\nX-UID: 7\nContent-Length: 9\n\n", 1)
    ),
    "fetched": lambda raw: (b"X-UID: 1234\n" + raw).replace(b"\n", b"\r\n")[:MAX_READ_BYTES],
}


@pytest.mark.parametrize("raw", [SHORT, LONG], ids=["short", "long"])
@pytest.mark.parametrize("storage_format", STORAGE_FORMATS)
def test_all_storage_formats_give_same_truncated_message(raw, storage_format):
    assert truncate_message(STORAGE_FORMATS[storage_format](raw)) == truncate_message(raw)


def test_short_canonical_message_is_unchanged():
    assert truncate_message(SHORT) == SHORT


def test_long_message_is_truncated_below_max_bytes():
    truncated = truncate_message(LONG)
    assert LONG.startswith(truncated.rstrip())
    assert 0.9 * MAX_READ_BYTES < len(truncated.replace(b"\n", b"\r\n")) < MAX_READ_BYTES


@pytest.mark.parametrize(
    "raw", [b"", b" \r\n", b"%PDF-1.7\n\xe2\xe3", b"Dear diary,\n\nFrom: me", b'{"key": 1}']
)
def test_non_mail_input_raises_unreadable_message_error(raw):
    with pytest.raises(UnreadableMessageError):
        truncate_message(raw)


@pytest.mark.parametrize("raw", [SHORT, LONG], ids=["short", "long"])
def test_file_mbox_and_imap_give_same_truncated_message(raw, mailbox, tmp_path):
    (tmp_path / "mbox").write_bytes(STORAGE_FORMATS["mbox"](raw) * 2)
    mailbox.deliver(raw)
    client = mailbox.client
    client.select_folder("INBOX", readonly=True)

    def fetch_item(item):
        [reply] = client.fetch(client.search(), [item]).values()
        return next(value for key, value in reply.items() if key.startswith(b"BODY"))

    fetched = truncate_message(fetch_item(f"BODY.PEEK[]<0.{MAX_READ_BYTES}>"))
    fields = fetch_item(f"BODY.PEEK[HEADER.FIELDS ({' '.join(IDENTITY_HEADERS)})]")
    assert fetched == truncate_message(raw)
    assert [truncate_message(saved) for _, saved in read_messages(tmp_path / "mbox")] == [
        fetched
    ] * 2
    assert compute_identity(fetched)[:HEADER_KEY_LENGTH] == compute_header_key(fields)


def test_header_key_ignores_order_case_and_folding():
    fields = (
        b"MESSAGE-ID: <1@example.com>\r\nSubject: Fiction, folded\r\n"
        b"To:robin@example.org\r\nFrom: ada@example.com\r\n\r\n"
    )
    assert compute_identity(SHORT).startswith(compute_header_key(fields))


@pytest.mark.parametrize("raw", [SHORT, LONG], ids=["short", "long"])
def test_identity_ignores_added_headers(raw):
    with_added_header = b"X-Report: " + b"x" * 9_000 + b"\n" + raw
    assert compute_identity(truncate_message(with_added_header)) == compute_identity(
        truncate_message(raw)
    )


@pytest.mark.parametrize("substring", [b"ten", b"folded", b"<1@", b"09:00"])
def test_identity_changes_with_body_subject_message_id_or_received_header(substring):
    assert compute_identity(SHORT.replace(substring, substring + b"2")) != compute_identity(SHORT)


def test_identity_hash_is_stable_across_releases():
    assert (
        compute_identity(truncate_message(SHORT))
        == "9e51d6033f0ea1f45eb4af243fae85557e9bf0a578c4d0da"
    )
