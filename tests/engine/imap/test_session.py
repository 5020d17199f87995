import logging
import re
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chaffinch_engine.imap import transport
from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.fetch_items import FetchItem, format_uid_sets
from chaffinch_engine.imap.session import Session
from chaffinch_engine.types.errors import TemporaryError
from tests.support.mailbox import PASSWORD
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until


@pytest.fixture
def session(proxy, mailbox):
    with closing(Session(mailbox.account, PASSWORD)) as session:
        session.select("INBOX", writable=True)
        yield session


def inject_fetch_responses(proxy, responses):
    proxy.rewrite_responses("(UID )?FETCH", lambda completion: responses + completion)


def expand_uid_set(uid_set):
    ranges = ([int(bound) for bound in part.split(":")] for part in uid_set.split(","))
    return [uid for bounds in ranges for uid in range(bounds[0], bounds[-1] + 1)]


@settings(derandomize=True, database=None, max_examples=50, deadline=None)
@given(
    ranges=st.lists(
        st.tuples(st.integers(1, 2**32 - 3000), st.integers(1, 2000), st.integers(1, 2))
    ),
    max_count=st.sampled_from([1, 7, 1000]),
)
def test_uid_sets_cover_uids_once_within_length_and_count_limits(ranges, max_count):
    uids = {uid for first, length, step in ranges for uid in range(first, first + length, step)}
    uid_sets = list(format_uid_sets(uids, max_count))
    assert [uid for uid_set in uid_sets for uid in expand_uid_set(uid_set)] == sorted(uids)
    assert all(len(uid_set) < 700 for uid_set in uid_sets)
    assert all(len(expand_uid_set(uid_set)) <= max_count for uid_set in uid_sets)


def test_fetch_merges_responses_for_one_uid_in_any_item_order(session, proxy):
    inject_fetch_responses(
        proxy,
        b"* 1 FETCH (body[]<0> {2}\r\nhi UID 7)\r\n"
        b"* 2 FETCH (FLAGS (\\Seen))\r\n"
        b'* 1 FETCH (UID 7 FLAGS (\\Deleted $Junk [5) INTERNALDATE "not a date")\r\n',
    )
    flags = frozenset({"\\deleted", "$junk", "[5"})
    assert session.fetch_message_prefixes([7], 10) == [FetchItem(7, flags, None, b"hi")]


def test_fetch_does_not_parse_items_inside_quoted_body(session, proxy):
    response = rb'* 1 FETCH (UID 7 BODY[HEADER.FIELDS (To)] "To: \" UID 8 FLAGS ([x)")'
    inject_fetch_responses(proxy, response + b"\r\n")
    expected = FetchItem(7, frozenset(), None, b'To: " UID 8 FLAGS ([x)')
    assert session.fetch_headers([7], ["To"]) == [expected]


def test_unparsable_fetch_response_is_reported_without_its_content(session, proxy):
    inject_fetch_responses(proxy, b'* 1 FETCH (UID 7 BODY[]<0> "private" extra)\r\n')
    assert session.fetch_message_prefixes([7], 10) == []
    assert "cannot be parsed" in session.download_errors[7]
    assert "private" not in session.download_errors[7]


@pytest.mark.parametrize("response", [b"* 1 FETCH (UID 7 BODY[] {100000001}\r\n", b"x" * 200_000])
def test_oversized_response_aborts(session, proxy, monkeypatch, response):
    monkeypatch.setattr(transport, "MAX_LINE_BYTES", 1000)
    inject_fetch_responses(proxy, response)
    with pytest.raises(TemporaryError) as raised:
        session.fetch_flags([7])
    assert "exceeds MAX_" in str(raised.value.__cause__)


@pytest.mark.parametrize("status", ["NO", "BAD"])
def test_refusal_error_quotes_server_text(session, proxy, status):
    proxy.stub_response("LIST", f"{status} Not today")
    with pytest.raises(CommandRejectedError) as raised:
        session.list_folders()
    assert raised.value.cause == "localhost refused a request: Not today"


def test_read_only_folder_does_not_fail_next_command(session, proxy):
    proxy.rewrite_responses(
        "SELECT", lambda response: response.replace(b"READ-WRITE", b"READ-ONLY")
    )
    with pytest.raises(CommandRejectedError, match="does not allow changes"):
        session.select("INBOX", writable=True)
    assert session.list_folders()


def test_debug_log_contains_no_message_content(session, proxy, caplog):
    inject_fetch_responses(proxy, b"* 1 FETCH (UID 7 BODY[]<0> {7}\r\nprivate)\r\n")
    with caplog.at_level(logging.DEBUG):
        assert session.fetch_message_prefixes([7], 10)[0].content == b"private"
    assert "private" not in caplog.text


@pytest.mark.parametrize("command", ["AUTHENTICATE PLAIN", r"LOGIN .* \{\d+\}"])
def test_non_ascii_password_is_accepted(new_mailbox, command):
    mailbox = new_mailbox("pässwörd")
    with Proxy(mailbox.host) as proxy:
        if command.startswith("LOGIN"):
            proxy.rewrite_responses("", lambda response: re.sub(rb" AUTH=PLAIN", b"", response))
        with closing(Session(replace(mailbox.account, server=proxy.server), "pässwörd")) as session:
            assert session.list_folders()
        assert proxy.find_commands(command)


def test_fetch_response_without_uid_does_not_overwrite_flags(session, proxy):
    inject_fetch_responses(proxy, b"* 1 FETCH (UID 7 FLAGS ())\r\n* 1 FETCH (FLAGS (\\Draft))\r\n")
    assert session.fetch_flags([7]) == [FetchItem(7, frozenset())]


def test_idle_ended_by_server_triggers_sync_and_keeps_connection(session):
    def has_updates():
        session.read_idle_updates()
        return session.has_pending_updates

    session.start_idle()
    session.socket.sendall(b"DONE\r\n")  # the server completes IDLE without the client's knowledge
    wait_until(has_updates)
    assert session.list_folders()


def test_create_folder_subscribes_and_accepts_existing_folder(session, proxy, mailbox):
    name = 'Später "lesen"'
    session.create_folder(name)
    session.create_folder(name)
    assert name in mailbox.list_folder_names()
    assert name in [folder[2] for folder in mailbox.client.list_sub_folders()]
    proxy.stub_response("CREATE", "NO [NOPERM] Permission denied")
    with pytest.raises(CommandRejectedError, match="Permission denied"):
        session.create_folder("Other")


def test_refused_append_keeps_connection(session, proxy, mailbox):
    raw = b"Subject: Note\r\n\r\nText\r\n"
    proxy.stub_response("APPEND", "NO [OVERQUOTA] Quota exceeded", times=1)
    with pytest.raises(CommandRejectedError, match="Quota exceeded"):
        session.append_message("INBOX", raw)
    session.append_message("INBOX", raw)
    assert [message[:2] for message in mailbox.fetch_all_messages()] == [(raw, frozenset())]
