"""Validates and creates the target folder of a filing move."""

from chaffinch_engine.imap.errors import CommandRejectedError
from chaffinch_engine.imap.filing_folders import resolve_folder
from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.sync.scan.folder_roles import assign_roles
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.sync_state import FolderRole
from chaffinch_engine.types.text import Text

FILING_TARGET_ROLES = (FolderRole.HAM, FolderRole.OTHER, FolderRole.MIRROR)


def ensure_filing_folder(session: MailSession, account: Account, name: str) -> str:
    """Return the full name of the folder `name`, which is created if it does not exist."""
    folders = session.list_folders()
    folder = resolve_folder(folders, name)
    exists = folder in folders and folder.is_selectable
    if not exists:
        folders = [other for other in folders if other != folder]
        folders.append(folder._replace(attributes=frozenset()))
    if assign_roles(account, folders).get(folder.name) not in FILING_TARGET_ROLES:
        raise CommandRejectedError(
            Text(
                "Mail cannot be filed in “{folder}”, which is watched or has another purpose.",
                folder=folder.name,
            ),
            Text("Choose another folder."),
        )
    if not exists:
        session.create_folder(folder.name)
    return folder.name
