import pytest

from chaffinch_engine.imap.folders import (
    ListedFolder,
    SpecialUse,
    detect_special_uses,
    find_junk_folder,
)


def build_folders(*folders):
    """Build folders from "name" or "name|attribute|..." strings."""
    parts = (folder.split("|") for folder in folders)
    return [ListedFolder(name, "/", frozenset(attributes)) for name, *attributes in parts]


@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["Junk", r"Nasty|\junk"], "Nasty"),
        ([r"Junk|\junk|\noselect", "Spam"], "Spam"),
        (["Bulk", "SPAM"], "SPAM"),
        (["INBOX/Junk E-mail"], "INBOX/Junk E-mail"),
        (["[Gmail]/Spam"], "[Gmail]/Spam"),
        (["Junk Drawer", "Projects/Junk", "Trash/Junk"], ""),
        ([r"Trash|\junk"], ""),
        ([r"Junk|\trash"], ""),
        ([r"Bin it|\junk|\trash"], ""),
    ],
)
def test_junk_detection_prefers_attribute_then_whole_name_and_excludes_trash(folders, expected):
    assert find_junk_folder(build_folders(*folders)) == expected


def test_subfolder_inherits_special_use():
    folders = build_folders(r"Old|\trash", "Old/Archive", "Archive/2025", "Sent Items", "Work/Sent")
    assert list(detect_special_uses(folders).values()) == [
        SpecialUse.TRASH,
        SpecialUse.TRASH,
        SpecialUse.ARCHIVE,
        SpecialUse.SENT,
        None,
    ]
