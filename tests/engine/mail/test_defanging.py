import pytest

from chaffinch_engine.mail.defanging import defang_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Re: Your order. It costs 12.50... Thanks.", None),
        ("www.shop.example and a@b.example", "www[.]shop[.]example and a[@]b[.]example"),
        ("http://192.0.2.1/x", "http[:]/[/]192[.]0[.]2[.]1/x"),
        ("mailto:x tel:1 \\\\host\\share", "mailto[:]x tel[:]1 \\[\\]host\\share"),
        ("shop\uff0eexample shop\u3002example", "shop[.]example shop[\u3002]example"),
        ("shop.\u200bexample 1.2com", "shop[.]example 1[.]2com"),
        ("Call (030) 555-0199 about 123456", "Call (03…99 about 123456"),
        ("a\r\nBcc: b\x1b\x00\u202e\u2066\u2028c\ud800", "a Bcc: b c"),
    ],
)
def test_defanged_text_has_no_link_syntax_or_control_characters(text, expected):
    assert defang_text(text) == (expected or text)
