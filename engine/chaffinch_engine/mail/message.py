"""A parsed message: the fields that the classifier, the rules and the preview read."""

from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    text: str
    target: str


class Attachment(NamedTuple):
    name: str
    content_type: str


class Signature(NamedTuple):
    """A DKIM signature that passed, as identified by the Authentication-Results header."""

    domain: str
    selector: str = ""
    prefix: str = ""  # of the b= tag, in lowercase


class Authentication(NamedTuple):
    """Results such as "pass" or "fail", from the header positions where a provider adds its own.

    A sender can forge them. `policy.authentication` decides which to trust.
    """

    spf: str = ""
    dkim: str = ""
    dmarc: str = ""
    spf_domain: str | None = None  # None if the result names neither MAIL FROM nor HELO
    dmarc_domain: str = ""
    signatures: tuple[Signature, ...] = ()
    is_forwarded: bool = False  # it has a valid ARC chain, which any server can add
    is_submission: bool = False  # the client authenticated to the receiving server (RFC 3848)

    @property
    def indicates_forgery(self) -> bool:
        """Whether the results indicate forgery. Broken DKIM counts as none (RFC 6376, 6.1)."""
        if self.is_forwarded or self.is_submission:
            return False
        if self.dmarc in ("pass", "fail"):
            return self.dmarc == "fail"
        return self.dkim != "pass" and self.spf in ("fail", "softfail")


class ResultHeader(NamedTuple):
    """An Authentication-Results or Received-SPF header that the provider may have added."""

    authserv_id: str
    hop_count: int  # Received headers above it that crossed the internet
    is_receiver: bool  # `authserv_id` is the name of the host that received the message there
    cumulative_results: Authentication  # of this header and those above it


@dataclass(frozen=True, slots=True)
class Message:
    headers: tuple[tuple[str, str], ...]  # in order: lower-case name, decoded and unfolded value
    subject: str
    sender: str  # the address, in lower case
    sender_name: str
    recipients: tuple[str, ...]  # To and Cc addresses, in lower case
    list_id: str
    authentication: Authentication
    text: str  # the visible text
    hidden_text: str
    markup: str  # the HTML source of the displayed parts
    links: tuple[Link, ...]
    attachments: tuple[Attachment, ...]
    part_types: tuple[str, ...]
    size: int  # of the truncated message, so that it is equal from a file and from IMAP
    # Its own Message-ID, and those of the messages that it replies to or reports on.
    referenced_ids: tuple[str, ...] = ()
    result_headers: tuple[ResultHeader, ...] = ()
    reply_to: str = ""  # the first address, in lower case


def create_stub_message(sender: str = "", sender_name: str = "", subject: str = "") -> Message:
    """Return a message with only these three fields set."""
    return Message(
        (), subject, sender, sender_name, (), "", Authentication(), "", "", "", (), (), (), 0
    )
