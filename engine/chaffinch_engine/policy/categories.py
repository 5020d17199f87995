"""Assigns a `MessageCategory`, which separates a sender's bulk and transactional mail."""

import re
from collections.abc import Callable

from chaffinch_engine.mail.message import Message
from chaffinch_engine.policy.mailing_model import compute_mailing_log_odds
from chaffinch_engine.types.senders import MessageCategory

CATEGORY_HEADERS = (
    "From",
    "Subject",
    "List-Id",
    "List-Post",
    "List-Unsubscribe",
    "Mailing-List",
    "X-BeenThere",
)

_MAX_SCANNED_LENGTH = 200
_MAILTO = re.compile(r"mailto:([^\s<>?,]{1,200})")
_DSN_LOCAL_PARTS = ("mailer-daemon", "postmaster")
# Deliberately broad: a match only exempts a message from a block on its sender's bulk mail.
_TRANSACTIONAL_SUBJECT = re.compile(
    r"(?<![$€£\d])\d{5}|#\d{3}|\b(?:"
    r"receipt|invoice|statement|refund|payment|confirm|verif|passw|passcode|one-time|2fa|otp\b"
    r"|(?:sign|log)[ -]?in\b|security|reservation|itinerary|boarding|check-in|shipped|dispatched"
    r"|delivered|out for delivery|(?<!promo )(?<!discount )(?<!coupon )(?<!with )(?<!use )code\b"
    r"|appointment|renews|pnr\b|bilet"
    r"|thank(?:s| you) for (?:order|book|shopp|rid|stay|fly)"
    r"|your (?:(?!next|first)\S+ ){0,2}(?:order|booking|e?-?ticket|parcel|package|delivery|flight"
    r"|trip|stay|bill|account|purchase|subscription)"
    r"|rechnung|quittung|bestellung|buchung|zahlung|factur|fattur|fatur|reçu|commande|réserv"
    r"|recibo|pedido|reserva|código|contraseña|senha|ricevuta|ordine|prenotazion|codice|conferm"
    r"|bestelling|boeking|bevestig|kvitto|faktur|zamówieni|sipariş|заказ|код|чек|сч[её]т|брониров"
    r")|bestätig|订单|訂單|验证|驗證|收据|账单|预订|注文|領収|請求|予約|認証|確認|주문|인증|예약|영수증"
)
# Log-odds, chosen by cross-validation grouped by sender on the model's training data.
_MAILING_THRESHOLD = 0.25
_MAILING_THRESHOLD_WITH_TRANSACTIONAL_SUBJECT = 2.25
_FOOTER_LINK_COUNT = 12
UNSUBSCRIBE_PATTERN = re.compile(
    r"unsubscri|opt[ -]?out|abmelden|abbestell|désabonn|désinscri|de baja|disiscri|afmelden"
    r"|отписа|退订|配信停止"
)
_DOCUMENT_TYPES = ("application/pdf", "text/calendar", "application/vnd.apple.pkpass")


def get_list_address(fields: dict[str, str]) -> str:
    """Return the List-Post address, or "" if the message is not from a discussion list."""
    match = _MAILTO.search(fields.get("list-post", "").lower())
    return match[1] if match else ""


def categorize_message(message: Message, fields: dict[str, str]) -> MessageCategory:
    return _select_category(message, fields, _is_mailing)


def estimate_category(message: Message) -> MessageCategory:
    """Categorize from CATEGORY_HEADERS alone. Use it for counts, and never to move mail."""
    return _select_category(
        message, dict(message.headers), lambda _: not _has_transactional_subject(message)
    )


def _select_category(
    message: Message, fields: dict[str, str], is_mailing: Callable[[Message], bool]
) -> MessageCategory:
    if posting_address := get_list_address(fields):
        return (
            MessageCategory.REWRITTEN_LIST_POST
            if posting_address == message.sender
            else MessageCategory.LIST_POST
        )
    if "mailing-list" in fields or "x-beenthere" in fields:
        return MessageCategory.LIST_POST
    if message.sender.startswith(_DSN_LOCAL_PARTS) or "multipart/report" in message.part_types[:1]:
        return MessageCategory.DSN
    if not offers_unsubscribe(message, fields):
        return (
            MessageCategory.TRANSACTIONAL
            if _has_transactional_subject(message)
            else MessageCategory.PERSONAL
        )
    return MessageCategory.BULK if is_mailing(message) else MessageCategory.TRANSACTIONAL


def offers_unsubscribe(message: Message, fields: dict[str, str]) -> bool:
    """Check the headers and the last links: a quarter of real newsletters have only a link."""
    if message.list_id or "list-unsubscribe" in fields:
        return True
    labels = " ".join(
        [link.text[:_MAX_SCANNED_LENGTH] for link in message.links[-_FOOTER_LINK_COUNT:]]
    )
    return "in-reply-to" not in fields and bool(UNSUBSCRIBE_PATTERN.search(labels.lower()))


def _is_mailing(message: Message) -> bool:
    """Require positive evidence, since a block or an unsubscription junks every mailing."""
    if any(attachment.content_type in _DOCUMENT_TYPES for attachment in message.attachments):
        return False
    log_odds = compute_mailing_log_odds(message.subject, message.text)
    return log_odds > _MAILING_THRESHOLD_WITH_TRANSACTIONAL_SUBJECT or (
        log_odds > _MAILING_THRESHOLD and not _has_transactional_subject(message)
    )


def _has_transactional_subject(message: Message) -> bool:
    return bool(_TRANSACTIONAL_SUBJECT.search(message.subject[:_MAX_SCANNED_LENGTH].lower()))
