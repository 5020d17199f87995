"""Generates any number of distinct messages from a corpus of a few thousand."""

import random
import re
from itertools import count, islice
from pathlib import Path

from tests.benchmarks import corpora
from tests.support.mailbox import to_crlf

MESSAGE_ID = re.compile(rb"^message-id:.*\n(?:[ \t].*\n)*", re.IGNORECASE | re.MULTILINE)
IN_BASE64 = re.compile(rb"^content-transfer-encoding:\s*base64", re.IGNORECASE | re.MULTILINE)
SENDER_FIELDS = re.compile(
    rb"^(?:from|list-[a-z]+):.*\n(?:[ \t].*\n)*", re.IGNORECASE | re.MULTILINE
)
SPAM_DIRECTORY = re.compile(r"spam(?:-\d+)?")


class MessageGenerator:
    """Message-IDs are unique, also across generators with disjoint index ranges."""

    def __init__(self, corpus, first_index=0):
        self._corpus = []
        for is_spam, raw in _read_corpus(Path(corpus)):
            headers, _, body = to_crlf(raw).partition(b"\r\n\r\n")
            headers = MESSAGE_ID.sub(b"", headers + b"\r\n")
            self._corpus.append((is_spam, headers, body, bool(IN_BASE64.search(headers))))
        self._indices = count(first_index)

    def generate_mixed(self, message_count):
        """Return (is_spam, raw) pairs in the class proportions of the corpus."""
        return islice(
            ((self._is_spam(n), self._build_message(n)) for n in self._indices), message_count
        )

    def generate_class(self, is_spam, message_count):
        indices = (index for index in self._indices if self._is_spam(index) == is_spam)
        return islice(map(self._build_message, indices), message_count)

    def _is_spam(self, index):
        return self._corpus[index % len(self._corpus)][0]

    def _build_message(self, index):
        repetition, position = divmod(index, len(self._corpus))
        _, headers, body, is_base64 = self._corpus[position]
        if not is_base64:  # an appended line would corrupt a base64 body
            # Vary suffixes on each repetition, so that the vocabulary grows as in real mail.
            letters = bytes(ord("a") + int(digit) for digit in str(repetition))
            for suffix in (b"ing", b"ed"):
                body = body.replace(suffix + b" ", suffix + letters + b" ")
            body += b"\r\nCopy %d\r\n" % index
        return headers + b"Message-ID: <%d@copy.example>\r\n\r\n" % index + body


def replace_sender(raw, *fields):
    """Replace the From and List-* headers by `fields`."""
    headers, _, body = raw.partition(b"\r\n\r\n")
    return (
        SENDER_FIELDS.sub(b"", headers + b"\r\n") + "\r\n".join([*fields, "", ""]).encode() + body
    )


def _read_corpus(corpus):
    if not corpus.is_dir():
        return corpora.read_corpus(corpus)
    # A message is spam if one of its directories is named `spam` or `spam-N`.
    mail = [
        (
            any(SPAM_DIRECTORY.fullmatch(name) for name in path.relative_to(corpus).parent.parts),
            corpora.remove_mbox_separator(path.read_bytes()),
        )
        for path in sorted(corpus.rglob("*.eml"))
    ]
    return random.Random(0).sample(mail, len(mail))
