"""Address book import and removal: vCard, or CSV exported by Google, Outlook or Thunderbird."""

from pathlib import Path

from chaffinch_engine.mail.address_books import UnknownFormatError, is_mail, parse_address_book
from chaffinch_engine.mail.charsets import decode_text
from chaffinch_engine.mail.truncation import normalize_line_endings
from chaffinch_engine.service.app_paths import translate_file_errors
from chaffinch_engine.store import Store
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.senders import AddressBook
from chaffinch_engine.types.text import Text

MAX_FILE_BYTES = 100_000_000  # photos make vCards large
MAX_ADDRESS_COUNT = 100_000

_EXPORT_HINT = Text("Export your contacts again, as vCard (.vcf) or CSV.")


def read_addresses(path: Path) -> set[str]:
    """Return the addresses normalized as in parsed mail: lower case, with an IDNA domain."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ChaffinchError(
            Text("{path} is larger than {size} MB.", path=path, size=MAX_FILE_BYTES // 1_000_000),
            Text("Export your contacts as CSV, which leaves out their photos."),
        )
    text = decode_text(normalize_line_endings(data)).lstrip()
    if is_mail(text):  # otherwise the message's senders would become trusted
        raise ChaffinchError(Text("{path} is mail, not an address book.", path=path), _EXPORT_HINT)
    addresses: set[str] = set()
    try:
        for address in parse_address_book(text):
            addresses.add(address)
            if len(addresses) > MAX_ADDRESS_COUNT:
                raise ChaffinchError(
                    Text(
                        "{path} has more than {max_address_count:,} addresses.",
                        path=path,
                        max_address_count=MAX_ADDRESS_COUNT,
                    ),
                    Text("Export only the people whom you know."),
                )
    except UnknownFormatError as error:
        raise ChaffinchError(
            Text("{path} is neither vCard nor CSV.", path=path), _EXPORT_HINT
        ) from error
    if not addresses:
        raise ChaffinchError(Text("No email address was found in {path}.", path=path), _EXPORT_HINT)
    return addresses


class AddressBookService:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get_all(self) -> list[AddressBook]:
        return self._store.address_books.get_all()

    def add(self, path: Path) -> AddressBook:
        """Import the file at `path`. Only its email addresses are stored."""
        with translate_file_errors():
            addresses = read_addresses(path)
        with self._store.transaction():
            self._store.address_books.add(path.name.encode(errors="replace").decode(), addresses)
            return self.get_all()[-1]

    def remove(self, book_id: int) -> None:
        with self._store.transaction():
            if not self._store.address_books.remove(book_id):
                raise ChaffinchError(
                    Text("There is no address book {book_id}.", book_id=book_id),
                    Text("Check the list of address books."),
                )
