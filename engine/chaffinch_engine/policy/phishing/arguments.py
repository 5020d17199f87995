"""Makes the sender's text safe to store and to display in a warning."""

from chaffinch_engine.types.warnings import SenderWarning, WarningCode

_MAX_ARGUMENT_LENGTH = 80


def make_warning(code: WarningCode, *arguments: str) -> SenderWarning:
    return SenderWarning(code, tuple(map(_sanitize_argument, arguments)))


def _sanitize_argument(text: str) -> str:
    """Remove control characters and extra spaces. Truncate the start, as the suffix matters."""
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= _MAX_ARGUMENT_LENGTH else f"…{text[1 - _MAX_ARGUMENT_LENGTH :]}"
