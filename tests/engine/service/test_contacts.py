import pytest

from chaffinch_engine.service import contacts
from chaffinch_engine.types.errors import ChaffinchError
from tests.support.mail import make_spam

ADDRESSES = {"zoe@example.org", "zoe.m@example.net", "sam.o'neil@example.com"}
ADDRESS_BOOKS = {
    "google": """First Name,Notes,E-mail 1 - Label,E-mail 1 - Value
Zoë,"Warned me of
bad@scam.example, twice",* Home,zoe@example.org ::: Zoe.M@Example.net
Sam,,Work,sam.o'neil@example.com
""",
    "outlook": """"Vorname";"E-Mail-Adresse";"E-Mail: Angezeigter Name";"E-Mail 2: Adresse"
"Zoë";"zoe@example.org";"Müller, Zoë (zoe@example.org)";"zoe.m@example.net"
"Kim";"/o=Firm/ou=Exchange/cn=Recipients/cn=kim";"Kim";""
"Sam";"O'Neil, Sam <sam.o'neil@example.com>";"";""
""",
    "thunderbird": """Display Name\tPrimary Email\tSecondary Email
Zoë\tzoe@example.org\tzoe.m@example.net
Sam\t sam.o'neil@example.com \t
""",
    "vcard": """BEGIN:VCARD
VERSION:3.0
FN:Zoë
item1.EMAIL;type=INTERNET;type=pref:zoe@example.org
email;TYPE="home,pref":Zoe.M@exam
 ple.net
NOTE:bad@scam.example
PHOTO;ENCODING=b:not base64
a damaged line
END:VCARD

BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=53=61=
=6D
EMAIL;PREF;ENCODING=QUOTED-PRINTABLE:sam.o=27neil=40example.com
END:VCARD
""",
}


@pytest.fixture
def address_reader(tmp_path):
    def read_bytes(data):
        (path := tmp_path / "contacts").write_bytes(data)
        return contacts.read_addresses(path)

    return read_bytes


@pytest.mark.parametrize("book", ADDRESS_BOOKS)
def test_all_formats_encodings_and_line_endings_yield_same_addresses(address_reader, book):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for line_end in ("\n", "\r\n", "\r", " \n" if book == "vcard" else "\n\n"):
            assert (
                address_reader(ADDRESS_BOOKS[book].replace("\n", line_end).encode(encoding))
                == ADDRESSES
            )


UNUSUAL_VCARD_LINES = {
    "android_label": "EMAIL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=4B=C3=BC):{}",
    "colon_in_label": "EMAIL;X-Club: choir:{}",
    "mail_in_note": "NOTE;QUOTED-PRINTABLE:=\nSubject: x=\nEmail:bad@scam.example\nEMAIL:{}",
    "unknown_charset": "EMAIL;CHARSET=none;QUOTED-PRINTABLE:{}",
    "exchange": "EMAIL;EX:/o=Firm/cn=Recipients/cn=kim\nEMAIL;kim\nEMAIL:SMTP:{}",
}
UNUSUAL_CSV_ROWS = {
    "exchange": 'Kim;/o=Firm/cn=Recipients/cn=kim;EX;"Ito, Kim ({})";Avoid (bad@scam.example)',
    "long_quoted_note": 'Kim;{};;;"' + "one, two\n" * 25_000 + '"',
    "long_unquoted_note": "Kim;{};;;" + "one, two" * 25_000,
    "unclosed_quote": '"Kim;{};;;',
    "unescaped_quotes": '"Kim "K" Ito";"{}";"";"";"Avoid\nbad@scam.example\nalways"',
    "vcard_in_note": 'Kim;{};;;"Card:\nBEGIN:VCARD\nEMAIL:bad@scam.example\nEND:VCARD"',
    "invalid_second_value": "Kim;{} ::: none;;;",
}


@pytest.mark.parametrize(
    ("template", "entry"),
    [
        pytest.param(template, entry, id=f"{file_type}-{name}")
        for file_type, template, entries in [
            (
                "vcard",
                "BEGIN:VCARD\nEMAIL:zoe@example.org\n{}\nEMAIL:sam@example.com\nEND:VCARD\n",
                UNUSUAL_VCARD_LINES,
            ),
            (
                "csv",
                "Name;Address;Type;Display Name;Notes\n"
                "Zoe;zoe@example.org;SMTP;;\n{}\nSam;sam@example.com;SMTP;;\n",
                UNUSUAL_CSV_ROWS,
            ),
        ]
        for name, entry in entries.items()
    ],
)
def test_unusual_entry_is_read_and_preserves_other_entries(address_reader, template, entry):
    text = template.format(entry.format("kim@example.net"))
    assert address_reader(text.encode()) == {
        "zoe@example.org",
        "kim@example.net",
        "sam@example.com",
    }


def test_internationalized_domain_is_converted_to_punycode(address_reader):
    assert address_reader("Email\njo@Bücher.example\n".encode()) == {"jo@xn--bcher-kva.example"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No email address"),
        (b"Name,Phone\nSam,555\n", "No email address"),
        (b"dn: cn=Sam,mail=sam@example.com\nmail: sam@example.com\n", "No email address"),
        (b'{\n"a": 1,\n"b": 2,\n"c": 3,\n"to": [\n"sam@example.com"\n]}', "neither vCard nor CSV"),
        (b"BEGIN:VCARD\nEMAIL;sam\nEND:VCARD\n", "No email address"),
        (b"Subject: My card\n\nBEGIN:VCARD\nEMAIL:sam@example.com\nEND:VCARD\n", "is mail"),
        (make_spam(0), "is mail, not an address book"),
    ],
    ids=range(7),
)
def test_invalid_file_is_rejected_with_cause(address_reader, data, cause):
    with pytest.raises(ChaffinchError, match=cause):
        address_reader(data)


def test_address_book_over_size_limit_is_rejected(address_reader, monkeypatch):
    monkeypatch.setattr(contacts, "MAX_FILE_BYTES", 2)
    with pytest.raises(ChaffinchError, match="is larger than"):
        address_reader(ADDRESS_BOOKS["google"].encode())


def test_address_book_over_address_limit_is_rejected(address_reader, monkeypatch):
    monkeypatch.setattr(contacts, "MAX_ADDRESS_COUNT", 2)
    with pytest.raises(ChaffinchError, match="more than 2 "):
        address_reader(ADDRESS_BOOKS["google"].encode())
