"""Boolean message features for which the classifier learns a weight."""

from enum import StrEnum

from chaffinch_engine.types.text import Text


class Signal(StrEnum):
    """The position of a member is its feature index: add new ones at the end."""

    UPPERCASE_SUBJECT = "uppercase-subject"
    EXCLAMATION_IN_SUBJECT = "exclamation-in-subject"
    GAP_IN_SUBJECT = "gap-in-subject"
    EMPTY_SUBJECT = "empty-subject"
    FAKE_REPLY = "fake-reply"
    REPLY = "reply"
    QUOTED_TEXT = "quoted-text"
    NO_DISPLAY_NAME = "no-display-name"
    LONG_DISPLAY_NAME = "long-display-name"
    NUMBERED_ADDRESS = "numbered-address"
    REPLY_TO_OTHER_DOMAIN = "reply-to-other-domain"
    REPLY_TO_FREE_MAIL = "reply-to-free-mail"
    NO_RECIPIENT = "no-recipient"
    ADDRESSED_TO_SENDER = "addressed-to-sender"
    AUTHENTICATION_FAILURE = "authentication-failure"
    MISMATCHED_LINK = "mismatched-link"
    IP_ADDRESS_LINK = "ip-address-link"
    IMAGE_ONLY = "image-only"
    HIDDEN_TEXT = "hidden-text"
    MOSTLY_HIDDEN_TEXT = "mostly-hidden-text"
    HOMOGLYPHS = "homoglyphs"

    @property
    def indicates_ham(self) -> bool:
        return self in (Signal.REPLY, Signal.QUOTED_TEXT)

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Signal.UPPERCASE_SUBJECT: Text("the subject is in capitals"),
    Signal.EXCLAMATION_IN_SUBJECT: Text("the subject has an exclamation mark"),
    Signal.GAP_IN_SUBJECT: Text("the subject has a wide gap in it"),
    Signal.EMPTY_SUBJECT: Text("the subject is empty"),
    Signal.FAKE_REPLY: Text("it claims to be a reply but answers nothing"),
    Signal.REPLY: Text("it answers another message"),
    Signal.QUOTED_TEXT: Text("it quotes earlier mail"),
    Signal.NO_DISPLAY_NAME: Text("the sender gives no name"),
    Signal.LONG_DISPLAY_NAME: Text("the sender's name is unusually long"),
    Signal.NUMBERED_ADDRESS: Text("the sender's address is numbered"),
    Signal.REPLY_TO_OTHER_DOMAIN: Text("replies go to another domain"),
    Signal.REPLY_TO_FREE_MAIL: Text("replies go to another address, at a free mail provider"),
    Signal.NO_RECIPIENT: Text("it names no recipient"),
    Signal.ADDRESSED_TO_SENDER: Text("it is addressed to its own sender"),
    Signal.AUTHENTICATION_FAILURE: Text("the sender's address seems forged"),
    Signal.MISMATCHED_LINK: Text("a link shows one website and leads to another"),
    Signal.IP_ADDRESS_LINK: Text("a link goes to an IP address instead of a website's name"),
    Signal.IMAGE_ONLY: Text("it is a picture with hardly any text"),
    Signal.HIDDEN_TEXT: Text("it contains hidden text"),
    Signal.MOSTLY_HIDDEN_TEXT: Text("most of its text is hidden"),
    Signal.HOMOGLYPHS: Text("its subject or sender is disguised with look-alike letters"),
}
