"""Reads the deletion flags and labels that mail clients and Google Takeout add to saved mail."""

import re

from chaffinch_engine.mail.headers import decode_words, parse_fields
from chaffinch_engine.mail.truncation import normalize_line_endings

_MAX_HEADER_BYTES = 32 * 1024
_DELETED_FIELD = re.compile(
    rb"\nx-(?:mozilla-status: *[0-9a-f]{3}[89a-f]\b"  # bit 0x0008: moved or deleted
    rb"|mozilla-status2: *[0-9a-f]{2}[2367abef][0-9a-f]{5}\b"  # bit 0x200000: IMAP's \Deleted
    rb"|status: *[aft]*d[aft]* *\n)",
    re.IGNORECASE,
)
_MAILDIR_TRASHED = re.compile(r"[:;!]2,[A-Z]*T[A-Za-z]*\Z")
_EMLX_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_EMLX_DELETED = 2

# Takeout writes Gmail's own labels in the language of the account.
_SPAM_LABEL_TEXT = (
    "spam,correo no deseado,correu brossa,posta indesiderata,skräppost,søppelpost,roskaposti,"
    "šlamštas,mēstules,rämpspost,спам,ανεπιθύμητα,ספאם,الرسائل غير المرغوب فيها,स्पैम,"
    "จดหมายขยะ,thư rác,迷惑メール,垃圾邮件,垃圾郵件,스팸,스팸함,스팸편지함"
)
_TRASH_LABEL_TEXT = (
    "trash,bin,papierkorb,corbeille,papelera,paperera,cestino,lixeira,lixo,prullenbak,kosz,koš,"
    "kôš,kuka,papperskorgen,papirkurv,roskakori,çöp kutusu,coș de gunoi,корзина,кошик,אשפה,"
    "المهملات,κάδος απορριμμάτων,ถังขยะ,thùng rác,sampah,ゴミ箱,已删除邮件,垃圾桶,휴지통"
)
SPAM_LABELS = frozenset(_SPAM_LABEL_TEXT.split(","))
TRASH_LABELS = frozenset(_TRASH_LABEL_TEXT.split(","))


def is_deleted_in_mbox(message: bytes) -> bool:
    """Return whether an mbox message is flagged deleted. It remains until the mbox is compacted."""
    end = message.find(b"\n\n", 0, _MAX_HEADER_BYTES)
    return bool(_DELETED_FIELD.search(b"\n" + message[: end + 1 or _MAX_HEADER_BYTES]))


def is_deleted_in_maildir(maildir_file_name: str) -> bool:
    return bool(_MAILDIR_TRASHED.search(maildir_file_name))


def is_deleted_in_emlx(emlx_property_list: bytes) -> bool:
    flags = _EMLX_FLAGS.search(emlx_property_list)
    return bool(flags and int(flags[1]) & _EMLX_DELETED)


def parse_gmail_labels(message: bytes) -> set[str]:
    """Return the lowercase X-Gmail-Labels, which only Google Takeout adds."""
    if b"X-Gmail-Labels:" not in (prefix := message[:_MAX_HEADER_BYTES]):
        return set()
    header = normalize_line_endings(prefix).partition(b"\n\n")[0]
    value = dict(reversed(parse_fields(header, b""))).get("x-gmail-labels", "")
    return {label.strip(' "').lower() for label in decode_words(value).split(",")} - {""}
