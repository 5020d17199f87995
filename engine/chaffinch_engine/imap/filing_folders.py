"""Finds or names the folders that mail is filed in: the archive and read-later folders."""

from collections.abc import Sequence

from chaffinch_engine.imap.folders import (
    INBOX,
    ListedFolder,
    SpecialUse,
    detect_special_uses,
    find_junk_folder,
)

DEFAULT_ARCHIVE_NAME = "Archive"
_GMAIL_PREFIXES = ("[Gmail]/", "[Google Mail]/")


def find_archive_folder(folders: Sequence[ListedFolder]) -> str:
    """Return the name of the archive, or "" if there is none.

    Only Gmail archives to All Mail. Elsewhere that folder is a read-only view.
    """
    uses = detect_special_uses(folders)
    candidates = [
        (folder.declared_use is None, len(folder.path), folder.name)
        for folder in folders
        if uses.get(folder.name) is SpecialUse.ARCHIVE
        or (uses.get(folder.name) is SpecialUse.ALL and folder.name.startswith(_GMAIL_PREFIXES))
    ]
    return min(candidates)[-1] if candidates else ""


def resolve_folder(folders: Sequence[ListedFolder], name: str) -> ListedFolder:
    """Return the folder that the user means by `name`. It is not in `folders` if it is new.

    `name` may omit an `INBOX.` namespace prefix, and may use "/" as its delimiter.
    """
    by_name = {folder.name: folder for folder in folders}
    junk_name = find_junk_folder(folders)
    delimiter = by_name[junk_name or INBOX].delimiter
    full_name = name.replace("/", delimiter or "/")
    prefix = INBOX + delimiter
    # The root of such a server may list shared folders, so Junk is the better evidence.
    sibling_names = [junk_name] if junk_name else [other for other in by_name if other != INBOX]
    has_prefix = sibling_names and all(other.startswith(prefix) for other in sibling_names)
    if has_prefix and not full_name.startswith(prefix):
        full_name = prefix + full_name
    by_folded_name = {folder.name.casefold(): folder for folder in folders}
    return (
        by_name.get(name)
        or by_name.get(full_name)
        or by_folded_name.get(name.casefold())
        or by_folded_name.get(full_name.casefold())
        or ListedFolder(full_name, delimiter, frozenset())
    )
