"""Detects an executable or HTML attachment that is named like a document."""

import re

from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.mail.message import Attachment, Message
from chaffinch_engine.policy.known_domains import KnownDomains
from chaffinch_engine.policy.phishing.arguments import make_warning
from chaffinch_engine.policy.skeletons import strip_marks
from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_MAX_STEM_LENGTH = 255
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"
# Disk images are included: Windows mounts them, and they deliver executables past mail scanners.
_EXECUTABLE_EXTENSIONS = frozenset({
    "apk", "bat", "chm", "cmd", "com", "cpl", "exe", "hta", "img", "iso", "jar", "js", "jse", "lnk",
    "msi", "pif", "ps1", "scr", "vbe", "vbs", "vhd", "vhdx", "wsf",
})  # fmt: skip
_HTML_EXTENSIONS = frozenset({"htm", "html", "mht", "mhtml", "shtm", "shtml", "svg", "xhtml"})
# Developers and designers exchange files such as invoice.js and receipt.svg.
_SOURCE_EXTENSIONS = frozenset({"bat", "cmd", "com", "jar", "js", "ps1", "svg"})
_ARCHIVE_EXTENSIONS = (".7z", ".ace", ".arj", ".cab", ".gz", ".rar", ".zip")
_DOCUMENT_EXTENSION = re.compile(
    r"(?:\.(?:doc|rtf|odt)|[\W_](?:pdf|docx|xlsx?|pptx?|excel))[\W_]*$"
)
_MEDIA_EXTENSION = re.compile(r"\.(?:txt|csv|jpe?g|png|gif|mp[34]|wav)[\W_]*$")
_DOCUMENT_WORD = re.compile(
    r"(?<![a-z])(?:invoice|receipt|payment|remittance|statement|purchase|order|quotation|quote"
    r"|contract|agreement|payslip|payroll|voicemail|fax|scan(?:ned)?|document|inquiry|enquiry"
    r"|rechnung|bestellung|mahnung|factur[ae]|fatt?ura|faktura|boleto|comprovante|comprobante"
    r"|pedido|recibo)s?(?![a-z])|(?<![a-z])(?:po|inv|rfq|awb)[\W_]{0,2}\d{3}"
    r"|发票|發票|订单|訂單|合同|請求書|注文書|見積|領収書"
)
_SERIAL_NUMBER = re.compile(r"\d{3}")


def check_attachments(message: Message, domains: KnownDomains) -> SenderWarning | None:
    html_warning = None
    for attachment in message.attachments:
        code = _classify_attachment(attachment, get_address_domain(message.sender), domains)
        if code is WarningCode.DISGUISED_EXECUTABLE:
            return make_warning(code, attachment.name)
        if code and not html_warning:
            html_warning = make_warning(code, attachment.name)
    return html_warning


def _classify_attachment(
    attachment: Attachment, sender_host: str, domains: KnownDomains
) -> WarningCode | None:
    name = strip_marks(attachment.name).lower().rstrip(". ")  # Windows ignores these at the end
    if name.endswith(_ARCHIVE_EXTENSIONS):  # invoice.pdf.exe.zip
        name = name.rpartition(".")[0]
        if name.rpartition(".")[2] in _SOURCE_EXTENSIONS:
            return None
    stem, _, extension = name.rpartition(".")
    stem = stem.rstrip()[-_MAX_STEM_LENGTH:]
    if extension in _EXECUTABLE_EXTENSIONS:
        code = WarningCode.DISGUISED_EXECUTABLE
    elif extension in _HTML_EXTENSIONS:
        code = WarningCode.DISGUISED_HTML
    else:
        return None
    if _RIGHT_TO_LEFT_OVERRIDE in attachment.name or _DOCUMENT_EXTENSION.search(stem):
        return code
    if code is WarningCode.DISGUISED_EXECUTABLE and _MEDIA_EXTENSION.search(stem):
        return code
    if code is WarningCode.DISGUISED_HTML and domains.is_established(sender_host):
        return None  # some shops and banks attach real receipts as HTML
    is_source_file = extension in _SOURCE_EXTENSIONS and not _SERIAL_NUMBER.search(stem)
    return code if _DOCUMENT_WORD.search(stem) and not is_source_file else None
