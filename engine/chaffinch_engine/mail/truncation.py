"""The truncated canonical form of a message, which is identical from a file, an mbox and IMAP.

It is stored permanently and message identities are hashed from it, so it must not change.
Attachments are shortened only if they would displace the text, and only past HASHED_BODY_BYTES.
Parts are split at lines that start with "--", without a MIME parser, so that the output does not
depend on a parser's version. A false boundary within text only splits that text.
"""

import codecs
import re

from chaffinch_engine.types.errors import UnreadableMessageError
from chaffinch_engine.types.text import Text

_BOUNDARY = b"\n--"
_MULTIPART = re.compile(rb"^content-type\s*:\s*(?:multipart|message)/", re.I | re.M)
_ATTACHMENT_DISPOSITION = re.compile(rb"\ncontent-disposition\s*:\s*attachment", re.I)
_NON_TEXT_TYPE = re.compile(rb"\ncontent-type\s*:\s*+(?!text/|multipart/|message/)", re.I)
_CONTENT_ID = re.compile(rb"\ncontent-id\s*:", re.I)


def may_have_text_after_attachment(prefix: bytes) -> bool:
    """Return whether `prefix` has an attachment but no text, or ends in an inline attachment."""
    if not _MULTIPART.search(prefix.partition(b"\n\n")[0]):
        return False
    parts = prefix.split(_BOUNDARY)[1:]
    if not any(map(_is_text, parts)):
        return any(map(_is_attachment, parts))
    last_header = parts[-1].partition(b"\n\n")[0]
    return (
        _is_attachment(last_header)
        and not _ATTACHMENT_DISPOSITION.search(last_header)
        and not _CONTENT_ID.search(last_header)
    )


def strip_attachment_content(message: bytes, read_size: int, preserved_size: int) -> bytes:
    """Return `message` without the attachment content past its first `preserved_size` bytes.

    Return b"" if there is no text part beyond the first `read_size` bytes.
    """
    preamble, *parts = message.split(_BOUNDARY)
    output_parts, end, has_new_text = [preamble], len(preamble), False
    for part in parts:
        start = end + len(_BOUNDARY)
        end = start + len(part)
        if _is_attachment(part):
            header, separator, _ = part.partition(b"\n\n")
            output_parts.append(part[: max(len(header + separator), preserved_size - start)])
        else:
            output_parts.append(part)
            has_new_text = has_new_text or (end > read_size and _is_text(part))
    return _BOUNDARY.join(output_parts) if has_new_text else b""


def _is_attachment(part: bytes) -> bool:
    header = part.partition(b"\n\n")[0]
    return bool(_NON_TEXT_TYPE.search(header) or _ATTACHMENT_DISPOSITION.search(header))


def _is_text(part: bytes) -> bool:
    header, _, body = part.partition(b"\n\n")
    return bool(body.strip()) and not _is_attachment(header) and not _MULTIPART.search(header)


# The read limit for a server, where lines end in CRLF.
MAX_READ_BYTES = 64 * 1024
# The read limit if `needs_extended_fetch` is true.
EXTENDED_READ_BYTES = 1024 * 1024
# The read limit for a file, which may be UTF-16.
MAX_FILE_BYTES = 2 * EXTENDED_READ_BYTES + 2
# Only a prefix of the body is hashed, as added headers shift the point where it is truncated.
HASHED_BODY_BYTES = 16 * 1024

# Headers added by a mail store count against the read limit. With this margin, a message is
# truncated at the same offset whatever its source.
_MARGIN_BYTES = 4 * 1024

_FIELD_START = re.compile(rb"^[!-9;-~]+[ \t]*:", re.MULTILINE)
_MAIL_STORE_FIELD = re.compile(
    rb"\n(?:status|lines|content-length|x-(?:status|uidl?|tuid|keywords|label|imap|imapbase"
    rb"|mozilla-(?:status2?|keys)|account-key|gm-thrid|gmail-labels|offlineimap"
    rb"|evolution(?:-source)?))[ \t]*:.*(?:\n[ \t].*)*",
    re.IGNORECASE,
)
_MAIL_FIELD = re.compile(
    rb"^(?:received|return-path|delivered-to|from|to|cc|subject|date|message-id|mime-version"
    rb"|content-type)[ \t]*:",
    re.IGNORECASE | re.MULTILINE,
)
# Only some mbox writers escape ">From ", so the count of ">" is unreliable.
_ESCAPED_FROM = re.compile(rb"\n>+From ")


def truncate_message(raw: bytes) -> bytes:
    """Return the truncated canonical form. Raise UnreadableMessageError if `raw` is not mail."""
    truncated = _canonicalize_message(raw, MAX_READ_BYTES)
    if _is_at_size_limit(truncated) and may_have_text_after_attachment(truncated):
        hashed_size = truncated.find(b"\n\n") + 2 + HASHED_BODY_BYTES
        if shortened := strip_attachment_content(
            _canonicalize_message(raw, EXTENDED_READ_BYTES), len(truncated), hashed_size
        ):
            return _truncate_to_limit(shortened, MAX_READ_BYTES)
    return truncated


def needs_extended_fetch(prefix: bytes) -> bool:
    """Return whether `truncate_message` needs EXTENDED_READ_BYTES of the message with `prefix`."""
    if len(prefix) < MAX_READ_BYTES // 2:
        return False
    try:
        truncated = _canonicalize_message(prefix, MAX_READ_BYTES)
    except UnreadableMessageError:
        return False
    return _is_at_size_limit(truncated) and may_have_text_after_attachment(truncated)


def _is_at_size_limit(truncated: bytes) -> bool:
    """Return whether `truncated` reaches the size limit, allowing for stripped whitespace."""
    min_size = MAX_READ_BYTES - _MARGIN_BYTES - 100
    return 2 * len(truncated) >= min_size and len(truncated) + truncated.count(b"\n") >= min_size


def _canonicalize_message(raw: bytes, read_limit: int) -> bytes:
    text = normalize_line_endings(raw[: 2 * read_limit + 2]).lstrip()
    if not text:
        raise UnreadableMessageError(Text("The message is empty."), Text("Save or fetch it again."))
    if b">From " in text:
        text = _ESCAPED_FROM.sub(b"\nFrom ", text)
    header, separator, body = text.partition(b"\n\n")
    first_field = _FIELD_START.search(header)
    header = (
        _MAIL_STORE_FIELD.sub(b"", b"\n" + header[first_field.start() :])[1:]
        if first_field
        else b""
    )
    if not _FIELD_START.match(header) and (first_field := _FIELD_START.search(header)):
        header = header[first_field.start() :]
    text = _truncate_to_limit(header + separator + body, read_limit)
    if not _MAIL_FIELD.search(text, 0, len(header)):
        raise UnreadableMessageError(
            Text("This is not an email message: it has no header such as From or Subject."),
            Text("Save the message with its headers, as an .eml or mbox file."),
        )
    return text


def normalize_line_endings(raw: bytes) -> bytes:
    """Return `raw` with LF line endings and no BOM. UTF-16 is converted to UTF-8."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "ignore").encode()
    raw = raw.removeprefix(codecs.BOM_UTF8)
    if b"\r" in raw:
        raw = b"\n".join(raw.split(b"\r\n"))  # twice as fast as replace
    if b"\r" in raw:  # a bare CR, or the CR CR LF left by a repeated conversion to CRLF
        raw = raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return raw.replace(b"\0", b"\x80")  # as Dovecot does, since IMAP cannot carry NUL


def _truncate_to_limit(text: bytes, read_limit: int) -> bytes:
    max_size = read_limit - _MARGIN_BYTES
    if 2 * len(text) > max_size and len(text) + text.count(b"\n") > max_size:
        text = text[:max_size].replace(b"\n", b"\r\n")[:max_size].replace(b"\r", b"")
    return text.rstrip() + b"\n"
