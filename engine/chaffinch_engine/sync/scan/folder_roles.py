"""Assigns a role to each of an account's folders."""

from collections.abc import Sequence

from chaffinch_engine.imap.folders import (
    INBOX,
    ListedFolder,
    SpecialUse,
    detect_special_uses,
    find_junk_folder,
    find_unambiguous_junk_folders,
    has_junk_like_name,
)
from chaffinch_engine.types.accounts import Account, FolderOptions
from chaffinch_engine.types.errors import JunkFolderUnknownError
from chaffinch_engine.types.sync_state import FolderRole
from chaffinch_engine.types.text import Text

_EXCLUDED_PURPOSES = (
    SpecialUse.TRASH,
    SpecialUse.SENT,
    SpecialUse.DRAFTS,
    SpecialUse.ALL,
    SpecialUse.VIRTUAL,
)
_ROLE_BY_PURPOSE = {
    None: FolderRole.OTHER,
    SpecialUse.ALL: FolderRole.MIRROR,
    SpecialUse.ARCHIVE: FolderRole.HAM,
    SpecialUse.SENT: FolderRole.SENT,
    SpecialUse.TRASH: FolderRole.TRASH,
}


def get_folder_choices(account: Account, folders: Sequence[ListedFolder]) -> FolderOptions:
    purpose_by_name = detect_special_uses(folders)
    names = sorted(
        name
        for name in purpose_by_name
        if purpose_by_name[name] not in _EXCLUDED_PURPOSES and name != INBOX
    )
    matching_names = [name for name in names if name.casefold() == account.junk_folder.casefold()]
    junk_name = (
        account.junk_folder
        if account.junk_folder in matching_names
        else next(iter(matching_names), "")
    )
    return FolderOptions(
        tuple(names),
        junk_name if account.junk_folder else find_junk_folder(folders),
        tuple(name for name in names if purpose_by_name[name] is SpecialUse.ARCHIVE),
    )


def assign_roles(account: Account, folders: Sequence[ListedFolder]) -> dict[str, FolderRole]:
    """Return roles by folder name. Drafts, saved searches and possible junk folders are omitted."""
    folder_choices = get_folder_choices(account, folders)
    if not folder_choices.junk:
        raise _make_junk_unknown_error(account, folder_choices.names)
    purpose_by_name = detect_special_uses(folders)
    role_by_name = {
        folder.name: _ROLE_BY_PURPOSE[purpose_by_name[folder.name]]
        for folder in folders
        if folder.is_selectable
        and purpose_by_name[folder.name] in _ROLE_BY_PURPOSE
        and not has_junk_like_name(folder)
    }
    # A user who configured another Junk may mean that the auto-detected folder is not one.
    overridden_name = find_junk_folder(folders) if account.junk_folder else ""
    role_by_name |= {
        folder.name: FolderRole.JUNK
        for folder in find_unambiguous_junk_folders(folders)
        if folder.declared_use or folder.name != overridden_name
    }
    for role, names in (
        (FolderRole.HAM, account.ham_folders),
        (FolderRole.WATCHED, account.watched_folders),
    ):
        role_by_name |= {name: role for name in names if name in folder_choices.names}
    return role_by_name | {INBOX: FolderRole.WATCHED, folder_choices.junk: FolderRole.JUNK}


def find_possible_junk_folders(account: Account, folders: Sequence[ListedFolder]) -> set[str]:
    """Return the names of folders that have no role because they may contain spam."""
    return set(get_folder_choices(account, folders).names) - assign_roles(account, folders).keys()


def _make_junk_unknown_error(account: Account, names: tuple[str, ...]) -> JunkFolderUnknownError:
    if account.junk_folder:
        cause = Text(
            "{address} has no folder “{junk_folder}” that can serve as Junk.",
            address=account.address,
            junk_folder=account.junk_folder,
        )
    else:
        cause = Text("No Junk folder was found for {address}.", address=account.address)
    if names:
        hint = Text("Choose one, or create one named Junk in your mail program.")
    else:
        hint = Text("Create a folder named Junk in your mail program.")
    return JunkFolderUnknownError(cause, hint, names)
