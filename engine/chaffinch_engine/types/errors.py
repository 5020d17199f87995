"""User-facing errors. Each has a `cause` and a `hint` that says how to resolve it."""

from chaffinch_engine.types.text import Text, join_texts


class ChaffinchError(Exception):
    def __init__(self, cause: str, hint: str) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint

    @property
    def message(self) -> Text:
        return join_texts([self.cause, self.hint])

    def __str__(self) -> str:
        return self.message

    @staticmethod
    def from_os_error(error: OSError) -> ChaffinchError:
        reason = error.strerror or error
        return ChaffinchError(
            Text("Could not use {filename}: {reason}.", filename=error.filename, reason=reason)
            if error.filename
            else Text("Could not use a file: {reason}.", reason=reason),
            Text("Check its name, your rights to it, and that the disk has free space."),
        )


class TemporaryError(ChaffinchError):
    """A transient failure, such as no network or a busy server. The caller should retry."""


class KeyringUnavailableError(ChaffinchError):
    """The keyring is locked or absent. This does not imply that the password is wrong."""


class SignInRejectedError(ChaffinchError):
    """The password or token is rejected or missing. Rapid retries could lock the account."""


class UntrustedCertificateError(ChaffinchError):
    """The server's certificate did not verify, so no secret was sent."""

    def __init__(self, cause: str, hint: str, fingerprint: str = "") -> None:
        super().__init__(cause, hint)
        self.fingerprint = fingerprint


class JunkFolderUnknownError(ChaffinchError):
    """The Junk folder could not be detected; the user must select one of `folders`."""

    def __init__(self, cause: str, hint: str, folders: tuple[str, ...] = ()) -> None:
        super().__init__(cause, hint)
        self.folders = folders


class UnreadableMessageError(ChaffinchError):
    """The input is empty, is not a mail message, or exceeds a documented limit."""


class AlreadyWatchingError(ChaffinchError):
    """Another process is watching these accounts."""


class ServerBusyError(TemporaryError):
    """The server is throttling the client. This does not imply that the password is wrong."""


class UnknownUserError(SignInRejectedError):
    """The server does not recognize the user name. Proton Bridge also says so during start-up."""


class ImapDisabledError(ChaffinchError):
    """The credentials are valid, but IMAP is disabled. Microsoft also reports this transiently."""
