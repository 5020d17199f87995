"""Detects special-use folders (Junk, Trash, Sent...) by LIST attribute, then by known name."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

INBOX = "INBOX"


class SpecialUse(Enum):
    """Values are the LIST attributes of RFC 6154 and of the older XLIST."""

    TRASH = ("\\trash",)
    JUNK = ("\\junk", "\\spam")
    SENT = ("\\sent",)
    DRAFTS = ("\\drafts",)
    ALL = ("\\all", "\\allmail")
    VIRTUAL = ("\\flagged", "\\starred", "\\important")
    ARCHIVE = ("\\archive",)


# Ordered by priority. Only whole names match: "Junk Drawer" is a user's own folder.
_NAMES_BY_USE = {
    SpecialUse.TRASH: "trash|deleted items|deleted messages|deleted|bin|papierkorb|gelöscht|"
    "gelöschte elemente|gelöschte objekte|corbeille|éléments supprimés|papelera|"
    "elementos eliminados|cestino|posta eliminata|lixeira|itens excluídos|prullenbak|"
    "verwijderde items|kosz|papperskorg|papirkurv|roskakori|koš|корзина|удаленные|удалённые|"
    "已删除|已删除邮件|已刪除|垃圾桶|ゴミ箱|ごみ箱|削除済みアイテム|휴지통|지운 편지함|"
    "deleted mail|recycle bin|wastebasket|elementy usunięte|usunięte|кошик|видалені|"
    "видалені елементи|удаленные элементы|выдаленыя|кошче|изтрити елементи|odstraněná pošta|"
    "odstránené položky|kôš|törölt elemek|kuka|elemente șterse|coș de gunoi|izbrisane stavke|"
    "izbrisano|smeće|borttaget|borttagna objekt|papperskorgen|slettet post|slettede elementer|"
    "poistetut|prügikast|šiukšlinė|miskaste|itens eliminados|elementi eliminati|paperera|"
    "messages supprimés|prullenmand|çöp kutusu|silinmiş öğeler|διαγραμμένα|κάδος απορριμμάτων|"
    "פריטים שנמחקו|אשפה|العناصر المحذوفة|المهملات|ถังขยะ|thùng rác|item terhapus|刪除的郵件",
    SpecialUse.JUNK: "junk|junk email|junk e-mail|junk mail|spam|bulk|bulk mail|spamverdacht|"
    "junk-e-mail|unerwünscht|courrier indésirable|indésirables|pourriel|correo no deseado|"
    "no deseado|posta indesiderata|lixo eletrônico|lixo eletrónico|ongewenste e-mail|ongewenst|"
    "wiadomości-śmieci|skräppost|uønsket mail|søppelpost|roskaposti|nevyžádaná pošta|"
    "levélszemét|gereksiz|спам|нежелательная почта|垃圾邮件|垃圾郵件|垃圾箱|迷惑メール|스팸함|"
    "스팸메일함|정크 메일",
    SpecialUse.SENT: "sent|sent items|sent messages|sent mail|gesendet|gesendete elemente|"
    "gesendete objekte|envoyés|éléments envoyés|messages envoyés|enviados|elementos enviados|"
    "itens enviados|posta inviata|inviata|verzonden|verzonden items|wysłane|skickat|sendt|"
    "lähetetyt|отправленные|已发送|已发送邮件|寄件備份|送信済み|送信済みアイテム|보낸편지함",
    SpecialUse.DRAFTS: "drafts|draft|outbox|templates|notes|entwürfe|postausgang|brouillons|"
    "borradores|bozze|rascunhos|concepten|utkast|черновики|草稿|草稿箱|下書き|임시보관함",
    SpecialUse.ALL: "all mail",
    SpecialUse.ARCHIVE: "archive|archives|archiv|archivo|archivio|arquivo|archief|archiwum|arkiv|"
    "архив|归档|存档|アーカイブ",
}
_USE_AND_RANK_BY_NAME = {
    name: (special_use, rank)
    for special_use, names in _NAMES_BY_USE.items()
    for rank, name in enumerate(names.split("|"))
}
_SPAM_WORD_PATTERN = re.compile(r"\b(spam|junk|phishing|scams?|спам)\b")
_NEGATION_PATTERN = re.compile(r"\b(not?|non|kein|nicht|pas|не|false)\b")
# Junk at some providers, but a newsletter folder or Trash at others.
_AMBIGUOUS_JUNK_NAMES = ("bulk", "bulk mail", "gereksiz", "垃圾箱")
_NAMESPACE_PREFIXES = ("inbox", "[gmail]", "[google mail]")


class ListedFolder(NamedTuple):
    name: str
    delimiter: str
    attributes: frozenset[str]  # lower case

    @property
    def path(self) -> list[str]:
        """The lower-case name components, without a leading `INBOX.` or `[Gmail]/`."""
        name = self.name.casefold()
        parts = name.split(self.delimiter) if self.delimiter else [name]
        return parts[1:] if len(parts) > 1 and parts[0] in _NAMESPACE_PREFIXES else parts

    @property
    def is_selectable(self) -> bool:
        return not self.attributes & {"\\noselect", "\\nonexistent"}

    @property
    def declared_use(self) -> SpecialUse | None:
        return next(
            (
                special_use
                for special_use in SpecialUse
                if self.attributes.intersection(special_use.value)
            ),
            None,
        )


def detect_special_uses(folders: Sequence[ListedFolder]) -> dict[str, SpecialUse | None]:
    """Return the special use of selectable folders by name. Subfolders inherit their parent's."""
    declared_uses = {tuple(folder.path): folder.declared_use for folder in folders}

    def resolve_use(path: list[str]) -> SpecialUse | None:
        uses = (declared_uses.get(tuple(path[:depth])) for depth in range(len(path), 0, -1))
        return next(filter(None, uses), None) or _USE_AND_RANK_BY_NAME.get(path[0], (None, 0))[0]

    return {folder.name: resolve_use(folder.path) for folder in folders if folder.is_selectable}


def find_junk_folder(folders: Sequence[ListedFolder]) -> str:
    """Return the name of the Junk folder, or "" if the user must choose one."""
    return next((folder.name for folder in _rank_junk_folders(folders)), "")


def find_unambiguous_junk_folders(folders: Sequence[ListedFolder]) -> list[ListedFolder]:
    """Return all unambiguous Junk folders. Every mail client may have created its own."""
    return [
        folder
        for folder in _rank_junk_folders(folders)
        if folder.declared_use or folder.path[0] not in _AMBIGUOUS_JUNK_NAMES
    ]


def has_junk_like_name(folder: ListedFolder) -> bool:
    """Return whether the name suggests spam ("Old spam"). Such mail is neither Junk nor ham."""
    return any(
        _USE_AND_RANK_BY_NAME.get(part, (None, 0))[0] is SpecialUse.JUNK
        or (_SPAM_WORD_PATTERN.search(part) and not _NEGATION_PATTERN.search(part))
        for part in (name.replace("_", " ") for name in folder.path)
    )


def _rank_junk_folders(folders: Sequence[ListedFolder]) -> list[ListedFolder]:
    """Return the Junk candidates, most probable first."""
    sort_keys = {}
    for folder in folders:
        use_by_name, rank = _USE_AND_RANK_BY_NAME.get(
            "/".join(folder.path), (None, len(_USE_AND_RANK_BY_NAME))
        )
        is_junk = (
            folder.declared_use or use_by_name
        ) is SpecialUse.JUNK and use_by_name is not SpecialUse.TRASH
        if is_junk and folder.is_selectable and folder.name != INBOX:
            sort_keys[folder] = (not folder.declared_use, rank, folder.name)
    return sorted(sort_keys, key=sort_keys.__getitem__)
