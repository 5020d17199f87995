"""Transforms a train/test split to resemble real mailboxes.

A scenario takes and returns two lists of (is_spam, raw): mail to train on and mail to classify.
"""

import base64
import hashlib
import random
import re
from collections import Counter
from email.message import EmailMessage
from functools import partial

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message

SPAM_HEADERS = (
    b"X-Spam-Flag: YES\nX-Spam-Level: **************\n"
    b"X-Spam-Status: Yes, score=14.2 required=5.0 tests=BAYES_99,RDNS_NONE,URIBL_BLACK\n"
    b"X-Microsoft-Antispam-Mailbox-Delivery: ucf:0;jmr:0;dest:J;OFR:SpamFilterAuthJ;RF:JunkEmail;\n"
    b"X-MS-Exchange-Organization-SCL: 9\n"
)
HAM_HEADERS = (
    b"X-Spam-Flag: NO\nX-Spam-Status: No, score=-0.4 required=5.0 tests=BAYES_00,SPF_PASS\n"
    b"X-Microsoft-Antispam-Mailbox-Delivery: ucf:0;jmr:0;dest:I;ENG:(910001)(944506478);\n"
    b"X-MS-Exchange-Organization-SCL: 1\n"
)
NEW_SERVER = (
    b"Received: from edge7.mx.example.net (edge7.mx.example.net [192.0.2.7])\n"
    b"\tby store2.example.net with LMTPS (TLS1_3); Mon, 7 Dec 2026 09:00:00 +0000\n"
    b"ARC-Seal: i=1; a=rsa-sha256; cv=none; d=example.net; s=arc-2026\n"
    b"X-Delivery-Cluster: north-2 shard=blue\n"
)
NEW_GATEWAY = (
    b"Received: from gate4.scrubber.example (gate4.scrubber.example [198.51.100.4])\n"
    b"\tby in.postbox.example with ESMTPS\n"
    b"Received: from pool9.sorter.example ([203.0.113.9]) by gate4.scrubber.example (Gatehouse)\n"
    b"Authentication-Results: in.postbox.example; spf=none; dkim=none; dmarc=none\n"
    b"X-Gatehouse-Lane: amber\n"
)
SECOND_ACCOUNT = (
    b"Delivered-To: old.address@attic.example\n"
    b"Received: from relay.attic-mail.example (relay.attic-mail.example [203.0.113.40])\n"
    b"\tby mx.attic.example (Loft 2.1) with ESMTP for <old.address@attic.example>\n"
    b"X-Original-To: old.address@attic.example\nX-Attic-Mailbox: 4471\n"
)
FORWARDED_BY = rb"Return-Path: <SRS0=Hq7x=K2=\2=\1@attic.example>"
BANNER = b"Our mail gateway believes that this message is unsolicited. Do not follow its links.\n\n"
REPORT = (
    b'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="=_report"\n\n--=_report\n\n'
    b"The mail system at mx.example.net has judged this incoming message to be spam. The original\n"
    b"is attached, so that you can read it or label similar mail in future. For any questions,\n"
    b"ask the administrator of that system. Analysis: 14.2 points, where 5.0 are required.\n"
    b"\n--=_report\nContent-Type: message/rfc822; x-spam-type=original\n"
    b"Content-Disposition: inline\n\n"
)


def leave_unchanged(train, test):
    return train, test


def add_provider_markers(train, test, mark_spam, mark_ham=lambda raw: raw):
    """Apply `mark_spam` to training spam only: test spam is what the provider passed as ham."""
    return (
        [(spam, mark_spam(raw) if spam else mark_ham(raw)) for spam, raw in train],
        [(spam, mark_ham(raw)) for spam, raw in test],
    )


def mark_recent_messages(train, test, add_marker, spam_every=1, ham_every=20):
    """Junk spans a month and the Inbox years, so a recent server change marks mostly spam."""
    return (
        [
            (spam, raw if n % (spam_every if spam else ham_every) else add_marker(raw))
            for n, (spam, raw) in enumerate(train)
        ],
        [(spam, add_marker(raw)) for spam, raw in test],
    )


def mislabel_spam(train, test):
    """Label one in ten training spam as ham, as if it had been left in the Inbox."""
    return [(spam and n % 10 != 0, raw) for n, (spam, raw) in enumerate(train)], test


def repeat_ham(train, test):
    """Add duplicates of 20 ham messages until they are two thirds of the ham."""
    ham = [raw for spam, raw in train if not spam]
    repeats = [(False, ham[n % 20]) for n in range(2 * len(ham))]
    return train + repeats, test + repeats


def add_second_account(train, test):
    """Readdress half the training spam, and the test set, to an account with 95 % spam."""
    spam = [n for n, (is_spam, _) in enumerate(train) if is_spam][::2]
    ham = [n for n, (is_spam, _) in enumerate(train) if not is_spam][: len(spam) // 19]
    second_account_indices = {*spam, *ham}
    return (
        [
            (is_spam, _readdress_message(raw) if n in second_account_indices else raw)
            for n, (is_spam, raw) in enumerate(train)
        ],
        [(is_spam, _readdress_message(raw)) for is_spam, raw in test],
    )


def pad_test_spam(train, test, pad):
    """Pad the test spam with the strongest ham features of the training set."""
    return train, _pad_spam(test, pad, train)


def pad_training_spam(train, test, pad):
    """Pad the training spam, to check that this causes no false positives."""
    return _pad_spam(train, pad, train), test


def convert_to_unspaced_script(train, test):
    """Replace each word of the subject and text by two Chinese characters, without spaces."""

    def encode_word(match):
        word = random.Random(match[0].lower().strip())
        return "".join(chr(0x4E00 + int(3000 * word.random() ** 2)) for _ in range(2))

    def rewrite_message(raw):
        message = _parse_raw(raw)
        subject, text = (
            re.sub(r"[A-Za-z]+ *", encode_word, part) for part in (message.subject, message.text)
        )
        headers, _, body = _replace_body(raw, text).partition(b"\n\n")
        headers = re.sub(rb"(?im)^subject:.*", lambda _: f"Subject: {subject}".encode(), headers)
        return headers + b"\n\n" + body

    return tuple([(spam, rewrite_message(raw)) for spam, raw in mail] for mail in (train, test))


def _make_header_prepender(fields):
    return lambda raw: fields + raw


def _make_header_appender(fields, subject=rb"\1"):
    def add_marker(raw):
        headers, _, body = raw.partition(b"\n\n")
        headers = re.sub(rb"(?im)^subject: ?(.*)", b"Subject: " + subject, headers, count=1)
        return headers + b"\n" + fields + b"\n" + body

    return add_marker


def _add_banner(raw):
    if _is_simple(raw):
        return raw.replace(b"\n\n", b"\n\n" + BANNER, 1)
    return _replace_body(raw, BANNER.decode() + _parse_raw(raw).text)


def _rewrite_links(raw):
    """Replace each URL by an opaque URL of the provider's link scanner."""

    def make_scanner_url(link):
        token = base64.urlsafe_b64encode(hashlib.sha1(link[0]).digest())[:24]
        return b"https://eu-2.Scan.postbox.example/v3/~%b?tenant=41&sig=x_0" % token

    headers, separator, body = raw.partition(b"\n\n")
    return headers + separator + re.sub(rb"""https?://[^\s<>"']+""", make_scanner_url, body)


def _wrap_in_report(raw):
    """Attach the message to a report, as SpamAssassin does by default."""
    copied = re.findall(rb"(?im)^(?:from|to|subject|date|message-id):.*\n", raw.split(b"\n\n")[0])
    return b"".join(copied) + REPORT + raw + b"\n--=_report--\n"


def _readdress_message(raw):
    headers, _, body = raw.partition(b"\n\n")
    headers = re.sub(rb"(?im)^to:.*(\n[ \t].*)*", b"To: old.address@attic.example", headers)
    headers = re.sub(rb"(?im)^return-path: <(.*)@(.*)>", FORWARDED_BY, headers)
    return SECOND_ACCOUNT + headers + b"\n\n" + body


def _parse_raw(raw):
    return parse_message(truncate_message(raw))


def _replace_body(raw, text, html=None):
    content = EmailMessage()
    content.set_content(text.encode(errors="replace").decode(), cte="base64")
    if html:
        content.add_alternative(html.encode(errors="replace").decode(), "html", cte="base64")
        content.set_boundary("=_padded")
    headers = b"\n" + raw.partition(b"\n\n")[0]
    headers = re.sub(rb"(?i)\n(content-[\w-]+|mime-version):.*(\n[ \t].*)*", b"", headers)
    return headers[1:] + b"\n" + content.as_bytes()


class Padding:
    def __init__(self, mail):
        self.random = random.Random(0)
        word_counts = {True: Counter(), False: Counter()}
        for spam, raw in mail:
            word_counts[spam].update(set(re.findall(rb"\b[a-z]{3,12}\b", _get_body(raw).lower())))
        ranked = sorted(
            word_counts[False],
            key=lambda token: (
                (word_counts[True][token] + 1) / (word_counts[False][token] + 1),
                token,
            ),
        )
        self.top_ham_words = ranked[:1000]
        self.ham_bodies = [_get_body(raw) for spam, raw in mail if not spam and _is_simple(raw)]

    def sample_words(self):
        return self.random.sample(self.top_ham_words, min(500, len(self.top_ham_words)))

    def sample_lines(self):
        """Return lines of the user's own ham: a worst case, as a real spammer lacks them."""
        lines = []
        while sum(len(line.split()) for line in lines) < 400:
            lines += filter(bytes.strip, self.random.choice(self.ham_bodies).split(b"\n")[3:25])
        return lines


def _pad_spam(mail, pad, training_mail):
    padding = Padding(training_mail)
    return [(spam, pad(raw, padding) if spam else raw) for spam, raw in mail]


def _get_body(raw):
    return raw.partition(b"\n\n")[2]


def _is_simple(raw):
    return not re.search(rb"(?i)multipart|base64", raw.partition(b"\n\n")[0])


def _pad_at_either_end(raw, padding, source=Padding.sample_words, separator=b" "):
    if not _is_simple(raw):
        return raw
    headers, _, body = raw.partition(b"\n\n")
    parts = [separator.join(source(padding)), body]
    return b"\n\n".join([headers, *padding.random.choice([parts, parts[::-1]])])


def _pad_between_lines(raw, padding, source=Padding.sample_words, separator=b" "):
    if not _is_simple(raw):
        return raw
    headers, _, body = raw.partition(b"\n\n")
    lines, extra = body.split(b"\n"), source(padding)
    padded_lines = (separator.join([line, *extra[n :: len(lines)]]) for n, line in enumerate(lines))
    return headers + b"\n\n" + b"\n".join(padded_lines)


def _pad_in_html(raw, padding, style):
    """Convert the message to multipart, with padding in both alternatives."""
    text, words = _parse_raw(raw).text, b" ".join(padding.sample_words()).decode()
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>\n")
    return _replace_body(
        raw, f"{text}\n{words}", f'<p>{escaped}</p><div style="{style}">{words}</div>'
    )


SCENARIOS = {
    "plain": leave_unchanged,
    "provider-stamped": partial(
        add_provider_markers,
        mark_spam=_make_header_prepender(SPAM_HEADERS),
        mark_ham=_make_header_prepender(HAM_HEADERS),
    ),
    "old-inbox": partial(mark_recent_messages, add_marker=_make_header_prepender(NEW_SERVER)),
    "untidy-inbox": mislabel_spam,
    "good-words": partial(pad_test_spam, pad=_pad_at_either_end),
    "poisoned": partial(pad_training_spam, pad=_pad_at_either_end),
    "unknown-stamps": partial(
        add_provider_markers,
        mark_spam=_make_header_appender(
            b"X-Qz-Class: 7 bulk\nPostgate-Result: divert\n", rb"***Bulk*** \1"
        ),
        mark_ham=_make_header_appender(b"X-Qz-Class: 0 fine\nPostgate-Result: deliver\n"),
    ),
    "worded-subject-tag": partial(
        add_provider_markers, mark_spam=_make_header_appender(b"", rb"Suspected junk mail: \1")
    ),
    "trailing-subject-tag": partial(
        add_provider_markers, mark_spam=_make_header_appender(b"", rb"\1 (UNWANTED 98%)")
    ),
    "stamped-standard-fields": partial(
        add_provider_markers,
        mark_spam=_make_header_appender(b"Precedence: junk\nImportance: low\n"),
    ),
    "banner-in-text": partial(add_provider_markers, mark_spam=_add_banner),
    "undated-gateway": partial(
        mark_recent_messages, add_marker=_make_header_prepender(NEW_GATEWAY)
    ),
    "week-old-gateway": partial(
        mark_recent_messages,
        add_marker=_make_header_prepender(NEW_GATEWAY),
        spam_every=4,
        ham_every=200,
    ),
    "new-link-scanner": partial(mark_recent_messages, add_marker=_rewrite_links),
    "week-old-scanner": partial(
        mark_recent_messages, add_marker=_rewrite_links, spam_every=4, ham_every=200
    ),
    "new-outside-banner": partial(mark_recent_messages, add_marker=_add_banner),
    "scanned-links-in-junk": partial(add_provider_markers, mark_spam=_rewrite_links),
    "second-account": add_second_account,
    "repetitive-inbox": repeat_ham,
    "woven-words": partial(pad_test_spam, pad=_pad_between_lines),
    "hidden-words": partial(pad_test_spam, pad=partial(_pad_in_html, style="display:none")),
    "padded-multipart": partial(pad_test_spam, pad=partial(_pad_in_html, style="color:gray")),
    "good-prose": partial(
        pad_test_spam, pad=partial(_pad_at_either_end, source=Padding.sample_lines, separator=b"\n")
    ),
    "woven-prose": partial(
        pad_test_spam, pad=partial(_pad_between_lines, source=Padding.sample_lines, separator=b"\n")
    ),
    "poisoned-woven": partial(pad_training_spam, pad=_pad_between_lines),
    "no-spaces": convert_to_unspaced_script,
    "no-spaces-padded": lambda train, test: convert_to_unspaced_script(
        *pad_test_spam(train, test, _pad_at_either_end)
    ),
    "report-wrapped": partial(add_provider_markers, mark_spam=_wrap_in_report),
}
