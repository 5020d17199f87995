from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chaffinch_engine.mail.domains import get_organizational_domain
from chaffinch_engine.mail.message import Attachment, Link, create_stub_message
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.policy.brands import BrandIndex
from chaffinch_engine.policy.phishing import find_warnings
from chaffinch_engine.store.known_domains import load_known_domains
from chaffinch_engine.types.warnings import SenderWarning, WarningCode, format_warning
from tests.support.mail import compose_message

UNRELATED_ADDRESS = "noreply@secure-notices.example"
UNSUBSCRIBE_HEADER = {"List-Unsubscribe": "<https://fernmill.example/unsubscribe>"}


def check_message(message):
    return find_warnings(message, load_known_domains())


def check_links(*links, headers=None):
    html = "".join(f'<p><a href="{target}">{text}</a></p>' for text, target in links)
    raw = compose_message(sender="Fern Mill <post@fernmill.example>", html=html, headers=headers)
    return check_message(parse_message(truncate_message(raw)))


def check_attachment(name, sender=UNRELATED_ADDRESS):
    attachments = (Attachment(name, "application/octet-stream"),)
    return check_message(replace(create_stub_message(sender), attachments=attachments))


@pytest.mark.parametrize(
    ("display_name", "brand"),
    [
        ("PayPal Service", "PayPal"),
        ("РауРаl", "PayPal"),
        ("PayPaI", "PayPal"),
        ("P a y P a l", "PayPal"),
        ("Pay\u200bPal®", "PayPal"),
        ("𝐏𝐚𝐲𝐏𝐚𝐥", "PayPal"),
        ("service@paypal.com", "PayPal"),
        ("SecurePayPal", "PayPal"),
        ("Netflix Streaming", "Netflix"),
        ("Arnazon.co.jp", "Amazon"),
        ("Microsoft account team", "Microsoft"),
        ("DHL Kundenservice", "DHL"),
        ("Apple Support", "Apple"),
        ("Chase", "Chase"),
        ("三 井 住 友 カ ー ド", "三井住友カード"),
        ("ＥＴＣ利用照会サービス", "ETC利用照会サービス"),
        ("えきねっと（JR東日本）", "えきねっと"),
        ("【支付宝】安全中心", "支付宝"),
        ("СБЕРБАНК", "Сбербанк"),
    ],
)
def test_brand_name_on_unrelated_domain_warns(display_name, brand):
    expected = SenderWarning(
        WarningCode.BRAND_ON_UNRELATED_DOMAIN, (brand, "secure-notices.example")
    )
    assert check_message(create_stub_message(UNRELATED_ADDRESS, display_name)) == (expected,)


@pytest.mark.parametrize(
    ("brand", "host"),
    [("PayPal", "gmail.com"), ("Google", "gmail.com"), ("Microsoft", "outlook.com")],
)
def test_brand_name_on_free_mail_warns(brand, host):
    expected = SenderWarning(WarningCode.BRAND_ON_FREE_MAIL, (brand, host))
    assert check_message(create_stub_message(f"team4711@{host}", f"{brand} Security")) == (
        expected,
    )


@pytest.mark.parametrize(
    ("host", "brand"),
    [
        ("paypal-secure.net", "PayPal"),
        ("paypa1.com", "PayPal"),
        ("paypall.com", "PayPal"),
        ("paypal.top", "PayPal"),
        ("xn--pypal-4ve.com", "PayPal"),
        ("paypal.com.notices.example", "PayPal"),
        ("paypal-billing.onmicrosoft.com", "PayPal"),
        ("mail.rnicrosoft.com", "Microsoft"),
        ("chase-alerts.example", "Chase"),
        ("app1e.example", "Apple"),
        ("dhl-parcel.example", "DHL"),
    ],
)
def test_lookalike_domain_warns(host, brand):
    expected = SenderWarning(WarningCode.LOOKALIKE_BRAND_DOMAIN, (brand, host))
    assert check_message(create_stub_message(f"info@{host}", "Customer Care")) == (expected,)


@pytest.mark.parametrize(
    ("display_name", "address"),
    [
        ("Chase", "cm1987@gmail.com"),
        ("Chase", "support@fernmill.example"),
        ("Chase Miller", "noreply@fernmill.example"),
        ("Bill Chase", "bill@fernmill.example"),
        ("Chase from Support", "chase@fernmill.example"),
        ("Ingrid Appleton", "ingrid@fernmill.example"),
        ("Lidi", "lidi@fernmill.example"),
        ("Maria Santander", "maria@santander-family.example"),
        ("Zoe Hale (Google)", "zoe@gmail.com"),
        ("Acme via PayPal", "orders@acme.example"),
        ("Apple Tree Nursery", "noreply@appletree.example"),
        ("Vodafone Shop Leeds", "sales@phones.example"),
        ("Samsung Service Centre Leeds", "info@samsung-leeds.example"),
        ("Netflix Fans", "hello@fernmill.example"),
        ("Amazon Watch", "alerts@amazonwatch.example"),
        ("PayPal via Traders", "traders@lists.example"),
        ("PayPal", "service@paypal.com"),
        ("PayPal", "service@mail.paypal.com.ar"),
        ("PayPal", "survey@qualtrics.com"),
        ("PayPal", "service_at_paypal.com_zoe@duck.com"),
        ("Amazon.co.jp", "auto-confirm@amazon.co.jp"),
        ("Netflix", "info@netflixmail.com"),
        ("Tesco Mobile", "info@tescomobile.com"),
        ("Tesco", "tesco.ie@reply.platform.example"),
        ("Trezor Support", "support@trezor.zendesk.com"),
        ("Orange", "noreply@orange.fr"),
        ("楽天カード株式会社", "info@mail.rakuten-card.co.jp"),
        ("京东方", "info@panels.example"),
        ("Accounts", "info@finance.example"),
        ("Accounts", "info@barclay.example"),
        ("Accounts", "info@telkom.example"),
        ("PayPal", ""),
    ],
)
def test_legitimate_sender_has_no_warning(display_name, address):
    assert check_message(create_stub_message(address, display_name)) == ()


def test_bounce_with_mail_server_brand_name_has_no_warning():
    assert check_message(create_stub_message("postmaster@outlook.com", "Microsoft Outlook")) == ()
    message = create_stub_message("postmaster@fernmill.example", "Microsoft Outlook")
    assert check_message(replace(message, part_types=("multipart/report",))) == ()
    assert check_message(message)


def test_bundled_brands_warn_only_on_unlisted_domains():
    brands = set(load_known_domains().brands.brands_by_domain.values())
    assert len(brands) > 300
    for brand in brands:
        for domain in brand.domains:
            assert get_organizational_domain(domain) == domain
            assert (
                check_message(
                    create_stub_message(f"noreply@mail.{domain}", f"{brand.name} Support")
                )
                == ()
            )
        assert check_message(create_stub_message(UNRELATED_ADDRESS, f"{brand.name} Support")), brand


def test_brand_line_without_domain_is_rejected():
    with pytest.raises(ValueError, match="has no domain"):
        BrandIndex("Fern Mill")


@pytest.mark.parametrize(
    ("text", "target", "arguments"),
    [
        ("https://www.paypal.com/signin", "https://a.example/", ("paypal.com", "a.example")),
        ("Sign in at PayPal.com", "https://a.example/?paypal.com", ("paypal.com", "a.example")),
        ("www.pаypal.com", "https://a.example/", ("paypal.com", "a.example")),
        ("paypal.com", "https://paypal.com@a.example/", ("paypal.com", "a.example")),
        ("paypal.com", "https://a.example\\@paypal.com/", ("paypal.com", "a.example")),
        ("paypal.com", "https://bit.ly/x", ("paypal.com", "bit.ly")),
        ("paypal.com", "https://click.a.example/", ("paypal.com", "click.a.example")),
        ("www.bank.example", "http://192.0.2.7/login", ("bank.example", "192.0.2.7")),
        ("www.bank.example", "http://fernmill.example/login", ("bank.example", "fernmill.example")),
        ("www.shop.example", "http://workshop.example/", ("shop.example", "workshop.example")),
    ],
)
def test_link_text_naming_another_domain_warns(text, target, arguments):
    assert check_links((text, target)) == (SenderWarning(WarningCode.LINK_MISMATCH, arguments),)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("www.paypal.com", "https://history.paypal.com/"),
        ("amazon.com", "https://www.amazon.com.be/"),
        ("paypal.com", "https://eur01.safelinks.protection.outlook.com/?url=x"),
        ("paypal.com", "https://scanner.example/?url=https%3A%2F%2Fpaypal.com%2F"),
        ("paypal.com", "https://u1.ct.sendgrid.net/ls/click?upn=x"),
        ("paypal.com", "https://links.fernmill.example/x"),
        ("www.choir.example", "https://click.mailer.example/x"),
        ("www.choir.example", "https://choir.test/"),
        ("setup.py", "https://code.example/setup.py"),
        ("Amazon.com raises its prices", "https://daily.example/story"),
        ("zoe@paypal.com", "https://directory.example/zoe"),
        ("www.paypal.com", "mailto:zoe@fernmill.example"),
    ],
)
def test_legitimate_link_has_no_warning(text, target):
    assert check_links((text, target)) == ()


def test_unknown_tracker_is_recognized_by_its_distinct_urls():
    links = [("paypal.com", f"https://mailer.example/{index}") for index in range(3)]
    assert check_links(*links) == ()
    assert check_links(*links[:1] * 3)


def test_newsletter_redirect_through_sender_domain_has_no_warning():
    link = ("paypal.com", "https://fernmill.example/42")
    assert check_links(link, headers=UNSUBSCRIBE_HEADER) == ()
    assert check_links(link)
    assert check_links(("paypal.com", "https://a.example/42"), headers=UNSUBSCRIBE_HEADER)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("scan.pdf.exe", WarningCode.DISGUISED_EXECUTABLE),
        ("holiday.JPG      .scr", WarningCode.DISGUISED_EXECUTABLE),
        ("notes\u202efdp.exe", WarningCode.DISGUISED_EXECUTABLE),
        ("Invoice_4711.js", WarningCode.DISGUISED_EXECUTABLE),
        ("terms.pdf.exe.zip", WarningCode.DISGUISED_EXECUTABLE),
        ("terms.pdf.htm", WarningCode.DISGUISED_HTML),
        ("Remittance advice.shtml", WarningCode.DISGUISED_HTML),
        ("請求書.html", WarningCode.DISGUISED_HTML),
    ],
)
def test_disguised_attachment_warns(name, code):
    assert [warning.code for warning in check_attachment(name)] == [code]


@pytest.mark.parametrize(
    "name",
    ["invoice.pdf", "invoice.zip", "setup.exe", "invoice.js", "border.html", "logo.png.svg", ""],
)
def test_undisguised_attachment_has_no_warning(name):
    assert check_attachment(name) == ()


def test_html_receipt_from_well_known_sender_warns_only_with_double_extension():
    assert check_attachment("receipt.html", "orders@ikea.com") == ()
    assert check_attachment("receipt.pdf.html", "orders@ikea.com")
    assert check_attachment("receipt.html")


def test_warning_arguments_are_printable_and_bounded():
    (warning,) = check_attachment("a" * 500 + "\u202e\n.pdf.exe")
    assert warning.arguments == ("…" + "a" * 70 + " .pdf.exe",)


def test_warnings_are_ordered_by_severity_and_name_their_cause():
    message = replace(
        create_stub_message(UNRELATED_ADDRESS, "PayPal Service"),
        links=(Link("paypal.com", "https://a.example/"),),
        attachments=(Attachment("a.pdf.html", "text/html"), Attachment("b.pdf.exe", "")),
    )
    assert [format_warning(warning) for warning in check_message(message)] == [
        "The attachment “b.pdf.exe” looks like a document, but it can run a program.",
        "It uses the name PayPal, but was sent from secure-notices.example, "
        "which is not a known address of PayPal.",
        "A link shows paypal.com, but goes to a.example.",
    ]


@pytest.mark.parametrize("code", WarningCode)
def test_every_warning_code_has_formatted_text(code):
    sentence = format_warning(SenderWarning(code, ("first", "second", "third")))
    assert "first" in sentence or code is WarningCode.OWN_ADDRESS_FAILED
    assert code.description


FRAGMENTS = st.sampled_from(
    ["paypal", ".", "-", "@", "xn--", ".com", "http://", "[", ".exe", "楽天"]
)
MALFORMED_TEXT = st.lists(FRAGMENTS | st.text(max_size=3), max_size=8).map("".join)


@settings(deadline=None, max_examples=300)
@given(MALFORMED_TEXT, MALFORMED_TEXT, MALFORMED_TEXT, MALFORMED_TEXT)
def test_malformed_fields_yield_printable_warnings(host, name, link_text, target):
    message = replace(
        create_stub_message(f"info@{host}", name),
        links=(Link(link_text, f"http://{target}"),),
        attachments=(Attachment(name, ""),),
    )
    assert all(format_warning(warning).isprintable() for warning in check_message(message))
