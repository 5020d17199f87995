import pytest

from chaffinch_engine.policy.authentication import (
    AuthenticationChecks,
    ProviderProfile,
    is_unsubscribe_signed,
)
from chaffinch_engine.types.senders import AuthenticationStatus
from tests.support.auth_headers import (
    add_provider_headers,
    make_gmail_headers,
    make_icloud_headers,
    make_microsoft_headers,
    make_proton_headers,
    make_received_only_headers,
    make_spf_only_headers,
)
from tests.support.classifier import parse_raw_message
from tests.support.mail import compose_message

PERSONAL_MESSAGE = compose_message(sender="Ann <ann@mail.acme.example>")
FILE_PROFILE = ProviderProfile(is_account=False)


def get_checks(layout, *arguments, planted=""):
    raw = add_provider_headers(layout, PERSONAL_MESSAGE, *arguments, forged_authserv_id=planted)
    return AuthenticationChecks.from_message(parse_raw_message(raw))


def learn_profile(layout):
    return ProviderProfile.from_samples([get_checks(layout)] * 3, is_account=True)


def parse_with_results(results, headers=""):
    provider_headers = (
        f"Authentication-Results: mx.example.org; {results}\n"
        "Received: from out.sender.test ([192.0.2.1]) by mx.example.org\n"
    )
    return parse_raw_message(
        f"{provider_headers}{headers}From: ann@mail.acme.example\n\nFiction.".encode()
    )


@pytest.mark.parametrize(
    "layout",
    [
        make_icloud_headers,
        make_proton_headers,
        make_gmail_headers,
        make_microsoft_headers,
        make_spf_only_headers,
    ],
)
def test_provider_layout_is_parsed_and_forged_pass_does_not_cancel_failure(layout):
    provider = learn_profile(layout)

    assert provider.get_status(get_checks(layout)) is AuthenticationStatus.PASSED
    assert provider.get_status(get_checks(layout, planted="x")) is AuthenticationStatus.PASSED
    for name in ("", "x", "mx.google.com", "dmarc.icloud.com", "mail.protonmail.ch"):
        for profile in (provider, ProviderProfile(), FILE_PROFILE):
            assert (
                profile.get_status(get_checks(layout, "fail", planted=name))
                is AuthenticationStatus.FAILED
            )


def test_forged_results_are_ignored_when_provider_adds_none():
    for profile in (learn_profile(make_received_only_headers), ProviderProfile()):
        for name in ("x", "mx.host.example"):
            assert (
                profile.get_status(get_checks(make_received_only_headers, planted=name))
                is AuthenticationStatus.UNCHECKED
            )
    assert (
        FILE_PROFILE.get_status(get_checks(make_received_only_headers, planted="x"))
        is AuthenticationStatus.UNCHECKED
    )


@pytest.mark.parametrize("helo_name", ["mx.host.example", "[10.0.0.1]", "localhost"])
def test_spoofed_helo_is_not_treated_as_internal_server(helo_name):
    def build_spoofed_headers(result, domain):
        return [
            f"Received: from {helo_name} (unknown [192.0.2.1]) by mx.host.example",
            f"Authentication-Results: mx.host.example; dmarc=pass header.from={domain}",
            *make_received_only_headers(result, domain),
        ]

    assert (
        learn_profile(make_received_only_headers).get_status(get_checks(build_spoofed_headers))
        is AuthenticationStatus.UNCHECKED
    )


def test_file_is_authenticated_by_border_server_results():
    assert (
        FILE_PROFILE.get_status(get_checks(make_gmail_headers))
        is FILE_PROFILE.get_status(get_checks(make_proton_headers))
        is AuthenticationStatus.PASSED
    )


@pytest.mark.parametrize(
    ("results", "expected_status"),
    [
        ("dkim=pass header.d=news.acme.example; spf=fail", AuthenticationStatus.PASSED),
        ("spf=pass smtp.mailfrom=bounce@acme.example; dmarc=none", AuthenticationStatus.PASSED),
        (
            "dkim=pass header.d=mailer.test; spf=pass smtp.mailfrom=mailer.test",
            AuthenticationStatus.UNALIGNED,
        ),
        ("dkim=pass header.d=acme.example.mailer.test", AuthenticationStatus.UNALIGNED),
        ("dmarc=pass header.from=mailer.test", AuthenticationStatus.UNALIGNED),
        ('spf=pass smtp.mailfrom="@acme.example "@mailer.test', AuthenticationStatus.UNALIGNED),
        ("spf=pass smtp.mailfrom=acme.example; dmarc=fail", AuthenticationStatus.FAILED),
        ("spf=none (a); dmarc=pass (b); dmarc=fail", AuthenticationStatus.FAILED),
        ("spf=softfail; dkim=none; dmarc=none", AuthenticationStatus.FAILED),
        ("dmarc=pass header.from=<ann@mail.acme.example>", AuthenticationStatus.PASSED),
        ("spf=pass smtp.mail=bounce@acme.example", AuthenticationStatus.PASSED),
        ("dkim=pass", AuthenticationStatus.UNALIGNED),
        ("spf=softfail; dkim=temperror; dmarc=temperror", AuthenticationStatus.UNCHECKED),
    ],
)
def test_pass_counts_only_when_aligned_with_from_domain(results, expected_status):
    assert (
        FILE_PROFILE.get_status(AuthenticationChecks.from_message(parse_with_results(results)))
        is expected_status
    )


SIGNED_HEADERS = "From:List-Unsubscribe: List-Unsubscribe-Post"
UNSUBSCRIBE_HEADERS = (
    "List-Unsubscribe: <https://acme.example/u>\nList-Unsubscribe-Post: One-Click\n"
)


@pytest.mark.parametrize(
    ("dkim_properties", "signatures", "extra_headers", "is_covered"),
    [
        ("header.d=acme.example", [("acme.example", "a", SIGNED_HEADERS)], "", True),
        ("header.d=acme.example", [("acme.example", "a", "From:List-Unsubscribe")], "", False),
        (
            "header.d=mailer.test",
            [("mailer.test", "a", SIGNED_HEADERS), ("acme.example", "a", SIGNED_HEADERS)],
            "",
            False,
        ),
        (
            "header.d=acme.example",
            [("acme.example", "a", SIGNED_HEADERS)],
            UNSUBSCRIBE_HEADERS,
            False,
        ),
        # Zoho writes a bare dkim=pass, which may refer to any of the signatures.
        ("", [("acme.example", "a", SIGNED_HEADERS)], "", True),
        (
            "",
            [("acme.example", "a", SIGNED_HEADERS), ("mailer.test", "a", SIGNED_HEADERS)],
            "",
            False,
        ),
        ("", [("acme.example", "a", "From")], "", False),
        ("", [], "", False),
        (
            "header.d=acme.example",
            [("acme.example", "a", SIGNED_HEADERS), ("acme.example", "b", "From")],
            "",
            False,
        ),
        (
            "header.i=@acme.example header.s=a",
            [("acme.example", "a", SIGNED_HEADERS), ("acme.example", "b", "From")],
            "",
            True,
        ),
    ],
)
def test_one_click_requires_aligned_signature_over_both_headers(
    dkim_properties, signatures, extra_headers, is_covered
):
    signature_headers = "".join(
        f"DKIM-Signature: v=1; d={domain}; s={selector};\n h={header_names}; b=QQ==\n"
        for domain, selector, header_names in signatures
    )
    mailing = parse_with_results(
        f"dkim=pass {dkim_properties}", signature_headers + UNSUBSCRIBE_HEADERS + extra_headers
    )

    assert is_unsubscribe_signed(mailing) is is_covered
