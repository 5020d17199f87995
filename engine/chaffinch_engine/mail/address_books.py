"""Parses the email addresses in vCard or CSV text. A malformed entry affects no other entry."""

import csv
import io
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

_VCARD_START = re.compile(r"^BEGIN:VCARD[ \t]*$", re.IGNORECASE | re.MULTILINE)
_MAX_VCARD_OFFSET = 1000
_EMAIL_LINE = re.compile(r"(?:[\w-]+\.)?EMAIL[;:]", re.IGNORECASE)
_MAIL_HEADER_BLOCK = re.compile(
    r"(?=From |[\w-]+:).{0,20000}?^(?:Subject|Received|Message-ID):",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"(?:[^"]++|"")*+"(?![^,;\t\n])')
_MAX_CELL_LENGTH = 2**31 - 1  # the largest limit that `csv` accepts on Windows
_MAX_MALFORMED_ROW_COUNT = 1000  # each one can cost a pass over the rest of the file
_EXCHANGE_ADDRESS_OR_TYPE = re.compile(r"EX$|/[oO]=")
_DISPLAY_NAME_ADDRESS = re.compile(r"\(([^()]+)\)\s*$")
_ADDRESS = re.compile(
    r"""(?:[^<>:]{0,200}<|["']|mailto:|smtp:)?"""
    r"""([\w!#$%&'*+/?^`{|}~.-]{1,64})@((?:[\w-]{1,63}\.)+\w[\w-]+)[>"']?""",
    re.IGNORECASE,
)
_ADDRESS_SEPARATOR = re.compile(r"\\?[;,]|\n")  # vCard escapes a separator with a backslash
_GOOGLE_VALUE_SEPARATOR = ":::"
_MAX_VALUE_LENGTH = 5000


class UnknownFormatError(Exception):
    """The text is not vCard, and too many of its rows are malformed as CSV."""


def is_mail(text: str) -> bool:
    """Return whether `text` is a message or an mbox. vCard lines resemble header fields."""
    return not _VCARD_START.match(text) and bool(_MAIL_HEADER_BLOCK.match(text))


def parse_address_book(text: str) -> Iterator[str]:
    """Yield addresses in lower case, with an IDNA domain. `text` has LF line endings."""
    vcard_start = _VCARD_START.search(text, 0, _MAX_VCARD_OFFSET)
    # After a quotation mark, the vCard is part of a note in a CSV file.
    is_vcard = vcard_start and '"' not in text[: vcard_start.start()]
    for value in _read_vcard_emails(text) if is_vcard else _read_csv_cells(text):
        if "@" in value and len(value) <= _MAX_VALUE_LENGTH:
            for part in value.split(_GOOGLE_VALUE_SEPARATOR):
                yield from _parse_addresses(part)


def _read_vcard_emails(text: str) -> Iterator[str]:
    """Yield EMAIL values. Other lines are not parsed, so a corrupt photo or date is harmless."""
    from vobject.base import getLogicalLines

    lines = io.StringIO("\n".join(line.rstrip() for line in text.split("\n")))
    for line, _ in getLogicalLines(lines):
        if _EMAIL_LINE.match(line):
            # vobject rejects parameters such as Android's labels. An address contains no colon.
            parameters, _, value = line.rpartition(":")
            if "QUOTED-PRINTABLE" in parameters.upper():
                value = quopri.decodestring(value.encode()).decode(errors="replace")
            yield value


def _read_csv_cells(text: str) -> Iterator[str]:
    """Yield the cells of all columns, because headings vary by program and language."""
    for row in _read_csv_rows(text):
        yield from row
        # For an Exchange contact, Outlook has the SMTP address only in the display name.
        for previous_cell, cell in pairwise(row):
            if _EXCHANGE_ADDRESS_OR_TYPE.match(previous_cell):
                yield from _DISPLAY_NAME_ADDRESS.findall(cell)


def _read_csv_rows(text: str) -> Iterator[list[str]]:
    """After a row with unbalanced quotation marks, resume at the line after its first."""
    csv.field_size_limit(_MAX_CELL_LENGTH)
    delimiter, stream = _detect_delimiter(text), io.StringIO(text)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    valid_count = malformed_count = column_count = 0
    is_resynchronizing = False
    while (offset := stream.tell()) < len(text) and malformed_count <= _MAX_MALFORMED_ROW_COUNT:
        try:
            row = next(reader)
        except csv.Error:
            malformed_count += 1
            is_resynchronizing = column_count > 1
            stream.seek(offset)
            yield [cell.strip('" \n') for cell in stream.readline().split(delimiter)]
            continue
        # A line with one cell is the remainder of the malformed row's note.
        if len(row) >= (2 if is_resynchronizing else 1):
            valid_count += 1
            column_count, is_resynchronizing = len(row), False
            yield row
    if malformed_count > min(valid_count, _MAX_MALFORMED_ROW_COUNT):
        raise UnknownFormatError(f"{malformed_count} malformed and {valid_count} valid CSV rows")


def _detect_delimiter(text: str) -> str:
    """Return the delimiter that most rows contain, so that one long note cannot decide it."""
    rows = _QUOTED_CELL.sub("", text).split("\n")
    return max(
        ",;\t",
        key=lambda delimiter: (sum(delimiter in row for row in rows), rows[0].count(delimiter)),
    )


def _parse_addresses(value: str) -> Iterator[str]:
    """Yield nothing unless `value` has only addresses: an address in a note is not a contact."""
    parts = [value] if value.count("@") == 1 and "<" in value else _ADDRESS_SEPARATOR.split(value)
    matches = [_ADDRESS.fullmatch(part.strip()) for part in parts if part.strip()]
    for address in filter(None, matches) if all(matches) else ():
        with suppress(UnicodeError):
            yield f"{address[1]}@{address[2].encode('idna').decode()}".lower()
