import base64

import pytest

from chaffinch_engine.mail.message import Attachment, Link
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.parts import MAX_DEPTH, MAX_PARTS
from chaffinch_engine.mail.truncation import truncate_message
from tests.support.pathological_mail import (
    HEADERS,
    HTML,
    PATHOLOGICAL_MESSAGES,
    PLAIN,
    make_nested_multipart,
)

CHINESE = "您好，本公司长期提供各种优惠服务，欢迎来电咨询。这是一封虚构的测试邮件，请不要回复。"
TEXTS = {
    "gb2312": CHINESE,
    "gbk": CHINESE + "朱镕基",
    "big5": "您好，本公司長期提供各種優惠服務，歡迎來電諮詢。這是一封虛構的測試郵件，請不要回覆。",
    "shift_jis": "こんにちは。これは架空のテストメールです。お問い合わせはこちらまでお願いします。",
    "euc-kr": "안녕하세요. 이것은 가상의 시험 메일입니다. 문의 사항이 있으시면 연락해 주십시오.",
    "koi8-r": "Здравствуйте, это вымышленное письмо для теста. Пожалуйста, не отвечайте на него.",
    "utf-8": "Grüße, 你好",
}


def parse_raw(raw):
    return parse_message(truncate_message(raw))


def build_multipart(subtype, *parts):
    headers = HEADERS + b"Content-Type: multipart/%b; boundary=b\n\n" % subtype
    return headers + b"".join(b"--b\n" + part + b"\n" for part in parts) + b"--b--\n"


@pytest.mark.parametrize("label", ["right", "", "nonsense"])
@pytest.mark.parametrize("charset", TEXTS)
def test_text_is_decoded_by_declared_or_detected_charset(charset, label):
    text = TEXTS[charset]
    label = charset if label == "right" else label
    raw = f"Subject: {text[:4]}\nContent-Type: text/plain; charset={label}\n\n{text}\n"
    message = parse_raw(raw.encode(charset))
    assert (message.subject, message.text) == (text[:4], text)


@pytest.mark.parametrize("charset", ["iso-2022-jp", "utf-7", "utf-16", "iso-8859-2", "cp1252"])
def test_declared_charset_is_used_when_undetectable(charset):
    text = {"iso-8859-2": "Łódź", "cp1252": "£5 – café"}.get(charset, "日本語")
    headers = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64\n\n"
    assert parse_raw(headers.encode() + base64.encodebytes(text.encode(charset))).text == text


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("windows-1252", b"Card \x95\x95\x95\x95 1234 \x96 \xa320.00", "Card •••• 1234 – £20.00"),
        ("ISO-8859-1", b"\x80 \x93\x85\x85\x85\x94", "€ “………”"),
        ("us-ascii", b"caf\xe9", "café"),
        ("iso-8859-9", b"\x80\xfe", "€ş"),
        ("gb2312", b"\x80\xe9\x46\x95\x32\x82\x36", "€镕𠀀"),
        ("Shift_JIS", b"\x87\x40\xfb\xfc", "①髙"),
        ("cp932", b"\x87\x40", "①"),
        ("euc-jp", b"\xad\xa1\xad\xea", "①㈱"),
        ("iso-2022-jp", b"\x1b$B-!\x1b(I1\x1b(B", "①ｱ"),
        ("ks_c_5601-1987", b"\x8c\x63", "똠"),
        ("big5", b"\xa3\xe1\xf9\xd6", "€碁"),
        ("iso-2022-kr", "안녕".encode("iso2022_kr"), "안녕"),
        ("utf-8", b"caf\xe9 au lait", "caf\ufffd au lait"),
        ("iso-8859-1", b"\xef\xbb\xbfcaf\xc3\xa9", "café"),
        ("utf-16", b"\xfe\xff\x65\xe5", "日"),
    ],
)
def test_declared_charset_includes_vendor_extensions(label, data, text):
    headers = f"Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: base64\n\n"
    assert parse_raw(headers.encode() + base64.encodebytes(data)).text == text


@pytest.mark.parametrize(
    ("meta", "data", "text"), [("iso-8859-2", b"\xa3", "Ł"), ("unicode", b"\xc3\xa9", "é")]
)
def test_html_without_declared_charset_uses_meta_tag(meta, data, text):
    assert parse_raw(HTML + f"<meta charset={meta}>".encode() + data).text == text


@pytest.mark.parametrize("offset", range(3))
@pytest.mark.parametrize("charset", ["gbk", "utf-8"])
def test_charset_detection_tolerates_truncation_inside_character(charset, offset):
    raw = PLAIN + b"x" * offset + f"{CHINESE}\n".encode(charset) * 2_000
    assert parse_raw(raw).text.count(CHINESE) > 400


@pytest.mark.parametrize("label", ["iso-8859-1", "utf-8", "utf-16", "iso-2022-jp"])
def test_raw_headers_are_decoded_independently_of_body_charset(label):
    headers = b"From: Zo\xc3\xab <zoe@example.com>\nSubject: \xa35 off\n"
    message = parse_raw(headers + f"Content-Type: text/plain; charset={label}\n\n".encode())
    assert (message.sender_name, message.subject) == ("Zoë", "£5 off")


@pytest.mark.parametrize(
    ("header_value", "subject"),
    [
        (b"=?utf-8?q?caf=C3?=\n =?UTF-8?Q?=A9_au?= lait", "café au lait"),
        (b"Re:=?gb2312?B?1tDOxA?=!", "Re:中文!"),
        (b"=?utf-8?q?two=0Alines?=", "two lines"),
        (b"=?utf-7?q?+2AA-?=", "\ufffd"),
        (b"=?iso-2022-jp?b?GyRCRnwbKEI=?= =?iso-2022-jp?b?GyRCS1wbKEI=?=", "日本"),
        (b"\x1b$BF|K\\\x1b(B", "日本"),
        (b"Save \xa35", "Save £5"),
        (b"=?broken", "=?broken"),
    ],
)
def test_subjects_are_decoded(header_value, subject):
    assert parse_raw(b"Subject: " + header_value + b"\n\nx").subject == subject


@pytest.mark.parametrize(
    ("header_value", "name", "address"),
    [
        (b"Ada@Example.com", "", "ada@example.com"),
        (b'"Byron, Ada" <ada@example.com>', "Byron, Ada", "ada@example.com"),
        (b"Byron, Ada <ada@example.com>", "Byron Ada", "ada@example.com"),
        (b"ada@example.com (Ada)", "Ada", "ada@example.com"),
        (b'"<bank@example.org>" <x@example.net>', "<bank@example.org>", "x@example.net"),
        (b"bank@example.org <x@example.net>", "bank@example.org", "x@example.net"),
        (
            b"=?utf-8?q?<bank@example.org>,?= <x@example.net>",
            "<bank@example.org>,",
            "x@example.net",
        ),
        (b"Nobody", "Nobody", ""),
    ],
)
def test_from_header_is_split_into_display_name_and_address(header_value, name, address):
    message = parse_raw(b"From: " + header_value + b"\n\nx")
    assert (message.sender_name, message.sender) == (name, address)


def test_message_without_body_is_parsed():
    message = parse_raw(
        b"To: Team: A@example.com, B <b@example.com>;\r\nA: 1\r\nCc: c@example.com\r\n"
        b"not a field\r\nA: 2\r\n\t3\r\nList-Id: News <News.example.com>\r\n\r\n"
    )
    assert message.recipients == ("a@example.com", "b@example.com", "c@example.com")
    assert [name for name, _ in message.headers] == ["to", "a", "cc", "a", "list-id"]
    assert message.headers[3] == ("a", "2 3")
    assert (message.list_id, message.text) == ("news.example.com", "")


def test_body_without_blank_separator_line_is_parsed():
    assert parse_raw(HEADERS + b"Buy these\nfictional goods").text == "Buy these\nfictional goods"


@pytest.mark.parametrize(
    "malformed_part",
    [
        b"Content-Transfer-Encoding: base64\n\nQ!!",
        b" starts with a space",
        b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\nQ",
        b"Content-Type: message/rfc822\n\n indented",
        b"Content-Type: multipart/mixed; boundary=never\n\nx",
    ],
)
def test_malformed_part_does_not_affect_sibling_parts(malformed_part):
    first = b"Content-Transfer-Encoding: quoted-printable\n\nfi= \nr=\nst"
    last = b"Content-Transfer-Encoding: base64\n\nbGFzdA=="
    words = parse_raw(build_multipart(b"mixed", first, malformed_part, last)).text.split()
    assert (words[0], words[-1]) == ("first", "last")


@pytest.mark.parametrize("offset", range(4))
def test_truncated_base64_decodes_its_prefix(offset):
    headers = b"Subject: %b\nContent-Transfer-Encoding: base64\n\n" % (b"x" * offset)
    text = parse_raw(headers + base64.encodebytes((f"{CHINESE} " * 900).encode())).text
    assert text.startswith(f"{CHINESE} " * 300)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b"Y2Fmw6k=\n-- \nA list footer", "café"),
        (b"Y2E=\nZsOp\n", "café"),
        (b"Not encoded at all", "Not encoded at all"),
        (CHINESE.encode("gbk"), CHINESE),
    ],
)
def test_malformed_base64_is_decoded_leniently(body, text):
    assert parse_raw(HEADERS + b"Content-Transfer-Encoding: base64\n\n" + body).text == text


def test_multipart_without_boundary_is_parsed_as_text():
    assert (
        parse_raw(HEADERS + b"Content-Type: multipart/mixed; boundary=b\n\nHello").text == "Hello"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_words_only_in_plain_alternative_are_hidden_text(order):
    parts = [b"\nBuy pills meeting agenda", b"Content-Type: text/html\n\n<p>Buy pills"]
    message = parse_raw(build_multipart(b"alternative", *parts[::order]))
    assert (message.text, message.hidden_text) == ("Buy pills", "meeting agenda")
    assert message.markup.strip() == "<p>Buy pills"


def test_attachment_names_are_decoded_and_content_is_skipped():
    message = parse_raw(
        build_multipart(
            b"mixed",
            b"\nSee these",
            b"Content-Disposition: attachment; filename*=utf-8''caf%C3%A9.txt\n\nsecret",
            b'Content-Type: Application/ZIP; name="=?gb2312?B?1tDOxA==?=.zip"\n\nPK',
            f'Content-Type: image/png; name="{CHINESE}.png"\n\nx'.encode("gbk"),
        )
    )
    assert message.text == "See these"
    assert message.attachments == (
        Attachment("café.txt", "text/plain"),
        Attachment("中文.zip", "application/zip"),
        Attachment(f"{CHINESE}.png", "image/png"),
    )


def test_links_are_extracted_from_plain_text():
    message = parse_raw(PLAIN + b"See HTTPS://www.example.com/a?b=1, (www.example.org).")
    assert message.links == (
        Link("https://www.example.com/a?b=1", "https://www.example.com/a?b=1"),
        Link("www.example.org", "http://www.example.org"),
    )


def test_mime_depth_and_part_count_are_limited():
    assert parse_raw(make_nested_multipart(MAX_DEPTH)).text == "innermost"
    assert len(parse_raw(make_nested_multipart(MAX_DEPTH + 9)).part_types) == MAX_DEPTH + 1
    assert "innermost" in parse_raw(make_nested_multipart(500)).text
    assert len(parse_raw(PATHOLOGICAL_MESSAGES["many parts"]).part_types) == MAX_PARTS


def build_report(original, hop):
    enclosed = b"Content-Type: message/rfc822\n\n" + original
    malformed_part = b"Content-Transfer-Encoding: base64\n\nQ!!"
    return (
        b"Received: "
        + hop
        + b"\n"
        + build_multipart(b"mixed", b"\nA report", malformed_part, enclosed)
    )


def test_local_filter_report_is_unwrapped():
    original = HEADERS + b"Content-Transfer-Encoding: base64\n\nbGFzdA==\n"
    assert parse_raw(build_report(original, b"from localhost by localhost")) == parse_raw(original)
    assert parse_raw(
        build_report(original, b"from localhost by mx.example.org with x")
    ) == parse_raw(original)


@pytest.mark.parametrize(
    ("sender", "hop"),
    [
        (b"sender", b"from a.sender.test ([192.0.2.1]) by mx.example.org"),
        (b"sender", b"from out.example.org ([192.0.2.1]) by mx.example.org"),
        (b"another", b"from localhost ([127.0.0.1]) by mx.example.org"),
    ],
)
def test_report_from_external_sender_is_not_unwrapped(sender, hop):
    assert (
        "A report" in parse_raw(build_report(PLAIN.replace(b"sender", sender) + b"Hello", hop)).text
    )
