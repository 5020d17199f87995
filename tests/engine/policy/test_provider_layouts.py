"""Each provider's header layout, with and without headers that the sender added."""

from contextlib import closing

import pytest

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.policy.authentication import AuthenticationChecks, ProviderProfile
from chaffinch_engine.store import Store
from chaffinch_engine.store.messages import MessageRecord
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.labels import Label, LabelSource
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.verdicts.sender_repositories import infer_provider_profiles
from tests.support.auth_headers import make_icloud_headers

DOMAIN = "kiln.example"
DKIM_PASS = f"dkim=pass header.d={DOMAIN}"
DMARC_PASS, DMARC_FAIL = (f"dmarc={result} header.from={DOMAIN}" for result in ("pass", "fail"))
SPF_PASS, SPF_FAIL = (f"spf={result} smtp.mailfrom=ida@{DOMAIN}" for result in ("pass", "fail"))
HOST = "mx1.host.example"


def format_hop(receiver=HOST, protocol="ESMTPS", client="out.rented.test"):
    return f"Received: from {client} (unknown [192.0.2.9]) by {receiver} with {protocol} id 7"


def format_results(*results, authserv_id=HOST):
    return f"Authentication-Results: {'; '.join(filter(None, [authserv_id, *results]))}"


def build_message(headers, sender=f"ida@{DOMAIN}"):
    lines = [f"Return-Path: <{sender}>", *headers, f"From: {sender}", "", "Fiction."]
    return "\n".join(lines).encode()


def get_checks(headers):
    return AuthenticationChecks.from_message(parse_message(build_message(headers)))


def learn_profile(*headers):
    return ProviderProfile.from_samples([get_checks(headers)] * 3, is_account=True)


def get_status(profile, *headers):
    return profile.get_status(get_checks(headers))


@pytest.mark.parametrize(
    ("forwarding_result", "expected"),
    [
        ("arc=pass (i=1 dmarc=pass)", AuthenticationStatus.UNALIGNED),
        ("compauth=pass reason=130", AuthenticationStatus.UNALIGNED),
        ("arc=fail", AuthenticationStatus.FAILED),
        ("arc=none (arc=pass)", AuthenticationStatus.FAILED),
        ("compauth=fail reason=001", AuthenticationStatus.FAILED),
    ],
)
def test_forwarded_mail_neither_fails_nor_passes(forwarding_result, expected):
    headers = [format_results(SPF_FAIL, DMARC_FAIL, forwarding_result), format_hop()]

    assert get_status(ProviderProfile(), *headers) is expected
    assert parse_message(build_message(headers)).authentication.indicates_forgery is (
        expected is AuthenticationStatus.FAILED
    )


def test_per_host_authserv_id_must_match_receiving_host():
    profile = learn_profile(format_hop(), format_results(DKIM_PASS))
    other_host = "mx2.host.example"
    other_results = format_results(DKIM_PASS, authserv_id=other_host)

    assert get_status(profile, format_hop(other_host), other_results) is AuthenticationStatus.PASSED
    for candidate_profile in (profile, ProviderProfile(), ProviderProfile(is_account=False)):
        assert (
            get_status(candidate_profile, format_hop(), other_results)
            is AuthenticationStatus.UNCHECKED
        )
    assert (
        get_status(profile, format_hop(other_host), format_results(DKIM_PASS))
        is AuthenticationStatus.UNCHECKED
    )
    # The client poses as an internal server, and adds a hop to match its header.
    forged_hops = format_hop(client="relay.host.example"), format_hop(other_host)
    assert get_status(profile, *forged_hops, other_results) is AuthenticationStatus.UNCHECKED


def test_sibling_of_fixed_authserv_id_is_ignored():
    genuine, sibling = (
        format_results(DKIM_PASS, authserv_id=f"{name}.host.example") for name in ("auth", "extra")
    )
    profile = learn_profile(format_hop(), genuine)

    assert get_status(profile, format_hop(), genuine) is AuthenticationStatus.PASSED
    assert get_status(profile, format_hop(), sibling) is AuthenticationStatus.UNCHECKED


@pytest.mark.parametrize("forged_result", [DKIM_PASS, DMARC_PASS])
def test_sibling_id_after_icloud_headers_does_not_cancel_their_failure(forged_result):
    profile = learn_profile(*make_icloud_headers("pass", DOMAIN))
    failing = [line for line in make_icloud_headers("softfail", DOMAIN) if "dmarc=" not in line]
    forged = format_results(forged_result, authserv_id="extra.icloud.com")

    assert (
        get_status(profile, *make_icloud_headers("pass", DOMAIN), forged)
        is AuthenticationStatus.PASSED
    )
    assert (
        get_status(profile, *failing)
        is get_status(profile, *failing, forged)
        is AuthenticationStatus.FAILED
    )


def test_learned_authserv_id_is_accepted_only_in_learned_position():
    results = format_results(DKIM_PASS, authserv_id="auth.host.example")
    profile = learn_profile(results, format_hop())

    assert get_status(profile, results, format_hop()) is AuthenticationStatus.PASSED
    assert get_status(profile, format_hop(), results) is AuthenticationStatus.UNCHECKED


def test_received_spf_is_ignored_when_provider_adds_none():
    unsigned = format_hop(), format_results("dkim=none")
    received_spf = f"Received-SPF: pass envelope-from=ida@{DOMAIN};"

    assert (
        get_status(learn_profile(*unsigned), *unsigned, received_spf)
        is AuthenticationStatus.UNALIGNED
    )
    profile = learn_profile(*unsigned, received_spf)
    assert get_status(profile, *unsigned, received_spf) is AuthenticationStatus.PASSED


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            format_results("spf=pass smtp.helo=out.rented.test", SPF_FAIL),
            AuthenticationStatus.FAILED,
        ),
        (format_results("spf=pass smtp.helo=out.rented.test"), AuthenticationStatus.UNALIGNED),
        (format_results("spf=fail smtp.helo=out.rented.test"), AuthenticationStatus.UNALIGNED),
        (
            format_results("spf=none smtp.helo=out.rented.test", SPF_PASS),
            AuthenticationStatus.PASSED,
        ),
        (format_results(f"spf=pass smtp.helo=out.{DOMAIN}"), AuthenticationStatus.PASSED),
        *(
            (f"Received-SPF: Pass {keys}; envelope-from=ida@{DOMAIN}; receiver={HOST}", expected)
            for keys, expected in [
                ("(helo) identity=helo; helo=out.rented.test", AuthenticationStatus.UNALIGNED),
                ("(helo) identity=helo", AuthenticationStatus.UNALIGNED),
                ("(mailfrom) identity=mailfrom; helo=out.rented.test", AuthenticationStatus.PASSED),
            ]
        ),
    ],
)
def test_helo_result_applies_only_to_helo_name(header, expected):
    assert get_status(learn_profile(header, format_hop()), header, format_hop()) is expected


def test_per_check_headers_are_accepted_only_when_provider_adds_them():
    headers = [format_hop(), *map(format_results, ("arc=none", DMARC_PASS, SPF_FAIL))]
    profile = learn_profile(*headers)
    assert get_status(profile, *headers) is AuthenticationStatus.PASSED
    duplicated = map(format_results, ("arc=none", "dmarc=none", SPF_FAIL, DMARC_PASS))
    assert get_status(profile, format_hop(), *duplicated) is AuthenticationStatus.FAILED

    single_header_profile = learn_profile(format_hop(), format_results(SPF_PASS))
    forged = format_hop(), format_results(SPF_FAIL), format_results(DMARC_PASS)
    assert get_status(single_header_profile, *forged) is AuthenticationStatus.FAILED


def test_microsoft_headers_are_accepted_with_and_without_authserv_id():
    def build_headers(authserv_id):
        return [
            "Received: from a.prod.outlook.com (2001:db8::1) by b.prod.outlook.com with HTTPS",
            format_results(SPF_PASS, DMARC_PASS, authserv_id=authserv_id),
            format_hop("c.mail.protection.outlook.com"),
        ]

    for learned_id in ("", "mx.microsoft.com 1"):
        profile = learn_profile(*build_headers(learned_id))
        assert get_status(profile, *build_headers("")) is AuthenticationStatus.PASSED
        assert (
            get_status(profile, *build_headers("mx.microsoft.com 1")) is AuthenticationStatus.PASSED
        )
        assert (
            get_status(profile, *build_headers("mx2.microsoft.com"))
            is AuthenticationStatus.UNCHECKED
        )


def test_provider_profile_is_learned_from_newest_messages_by_date(tmp_path):
    new_headers, old_headers = (
        [format_hop(), format_results(DKIM_PASS, authserv_id=f"{name}.host.example")]
        for name in ("new", "old")
    )
    store = Store(tmp_path, durable=False)
    with closing(store.database), store.transaction():
        store.accounts.save(Account("me@host.example", Server("imap.host.example"), "me"))
        # The backfill stores the newest mail first.
        for index in range(160):
            raw = build_message(new_headers if index < 60 else old_headers, f"{index}@{DOMAIN}")
            message_id = store.messages.put(
                MessageRecord.from_message(raw, parse_message(raw)), 1e9 - index, account_id=1
            )
            store.labels.put(message_id, Label(False, LabelSource.INFERRED))
        profile = infer_provider_profiles(store)[1]

    assert get_status(profile, *new_headers) is AuthenticationStatus.PASSED
    assert get_status(profile, *old_headers) is AuthenticationStatus.UNCHECKED


def test_appended_header_can_fail_message_but_only_received_spf_authenticates_it():
    def build_headers(result):
        return [format_hop(), f"From: ida@{DOMAIN}", format_results(result)]

    profile = learn_profile(*build_headers(DMARC_PASS))
    assert get_status(profile, *build_headers(DMARC_PASS)) is AuthenticationStatus.UNCHECKED
    assert get_status(profile, *build_headers(DMARC_FAIL)) is AuthenticationStatus.FAILED
    with_spf = ["Received-SPF: pass", *build_headers(DMARC_PASS)]
    assert get_status(learn_profile(*with_spf), *with_spf) is AuthenticationStatus.PASSED


def test_broken_signature_counts_as_no_signature():
    broken = f"dkim=fail header.d={DOMAIN}"
    profile = ProviderProfile()

    assert (
        get_status(profile, format_results(broken), format_hop()) is AuthenticationStatus.UNALIGNED
    )
    assert (
        get_status(profile, format_results(broken, SPF_FAIL), format_hop())
        is AuthenticationStatus.FAILED
    )


@pytest.mark.parametrize(
    ("hops", "expected"),
    [
        ([format_hop(protocol="ESMTPSA")], AuthenticationStatus.UNCHECKED),
        ([format_hop(protocol="esmtpa")], AuthenticationStatus.UNCHECKED),
        (
            [f"Received: from nas ([192.168.1.4]) by {HOST} with ESMTPSA"],
            AuthenticationStatus.UNCHECKED,
        ),
        ([format_hop()], AuthenticationStatus.FAILED),
        (
            [format_hop(), format_hop("out.rented.test", "ESMTPSA", "pc.home.test")],
            AuthenticationStatus.FAILED,
        ),
        ([format_hop(client="out.rented.test with ESMTPSA")], AuthenticationStatus.FAILED),
    ],
)
def test_authenticated_submission_to_provider_does_not_fail(hops, expected):
    assert get_status(ProviderProfile(), format_results(DMARC_FAIL), *hops) is expected
