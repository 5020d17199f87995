import base64
from contextlib import closing

import pytest

from chaffinch_engine.mail.files import read_messages
from chaffinch_engine.mail.identity import compute_identity
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import (
    EXTENDED_READ_BYTES,
    MAX_READ_BYTES,
    needs_extended_fetch,
    truncate_message,
)
from tests.support.engine import Engine
from tests.support.pathological_mail import MIXED

TEXT = b"Content-Type: text/plain\n\nYour ticket is above."


def build_pdf_part(size, extra_headers=b"Content-Disposition: inline; filename=ticket.pdf\n"):
    headers = b"Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n" + extra_headers
    return headers + b"\n" + base64.encodebytes(b"%PDF" * (size // 4))


def build_multipart(*parts):
    return MIXED + b"".join(b"--b\n" + part + b"\n" for part in parts) + b"--b--\n"


def simulate_fetch(raw):
    wire_bytes = (b"X-UID: 1234\n" + raw).replace(b"\n", b"\r\n")
    return wire_bytes[
        : EXTENDED_READ_BYTES
        if needs_extended_fetch(wire_bytes[:MAX_READ_BYTES])
        else MAX_READ_BYTES
    ]


TEXT_AFTER_ATTACHMENT = {
    "first": build_multipart(build_pdf_part(50_000), TEXT),
    "after a greeting": build_multipart(b"\nHello,", build_pdf_part(50_000), TEXT),
    "an attachment first": build_multipart(
        build_pdf_part(600_000, b"Content-Disposition: attachment\n"), TEXT
    ),
    "several": build_multipart(
        build_pdf_part(9_000),
        build_pdf_part(90_000),
        build_pdf_part(90_000),
        TEXT,
        build_pdf_part(2_000_000),
    ),
}


@pytest.mark.parametrize("name", TEXT_AFTER_ATTACHMENT)
def test_text_after_large_attachment_is_read_from_server_and_files(name, tmp_path):
    raw = TEXT_AFTER_ATTACHMENT[name]
    truncated = truncate_message(simulate_fetch(raw))
    assert parse_message(truncated).text.endswith("Your ticket is above.")
    assert parse_message(truncated).attachments[0].content_type == "application/pdf"
    assert truncate_message(truncated) == truncated

    (tmp_path / "a.eml").write_bytes(raw)
    (tmp_path / "b.mbox").write_bytes((b"From - \n" + raw + b"\n") * 2)
    assert [truncate_message(saved) for _, saved in read_messages(tmp_path)] == [truncated] * 3


@pytest.mark.parametrize("name", TEXT_AFTER_ATTACHMENT)
def test_identity_depends_only_on_message_prefix(name):
    assert compute_identity(truncate_message(TEXT_AFTER_ATTACHMENT[name])) == compute_identity(
        truncate_message(TEXT_AFTER_ATTACHMENT[name][:30_000])
    )


@pytest.mark.parametrize("size", range(44_600, 44_900, 12))
def test_text_is_read_at_any_offset_near_fetch_limit(size):
    assert parse_message(
        truncate_message(simulate_fetch(build_multipart(build_pdf_part(size), TEXT)))
    ).text.startswith("Your")


@pytest.mark.parametrize("headers", [b"Content-Disposition: attachment\n", b"Content-ID: <logo>\n"])
def test_attachment_after_text_needs_no_second_fetch(headers):
    assert not needs_extended_fetch(build_multipart(TEXT, build_pdf_part(90_000, headers)))


@pytest.mark.parametrize(
    "raw",
    [
        build_multipart(build_pdf_part(90_000)),
        build_multipart(build_pdf_part(EXTENDED_READ_BYTES), TEXT),
    ],
    ids=["no", "far"],
)
def test_message_without_text_within_limit_truncates_to_prefix(raw):
    assert (
        truncate_message(raw)
        == truncate_message(simulate_fetch(raw))
        == truncate_message(raw[:MAX_READ_BYTES])
    )


def test_sync_stores_same_truncated_message_as_file_import(mailbox, tmp_path):
    raw = TEXT_AFTER_ATTACHMENT["after a greeting"]
    mailbox.deliver(raw)
    with closing(Engine(tmp_path / "home", mailbox)) as engine:
        engine.add_account()
        assert engine.try_sync() is None
        message_repository = engine.store.messages
        assert message_repository.get_truncated_message(
            message_repository.find_id_by_identity(compute_identity(truncate_message(raw)))
        ) == truncate_message(raw)
