import pytest

from chaffinch_engine.mail.parser import parse_message

INTERNAL_HOP = "Received: from mx.provider.example ([10.0.0.1]) by store.provider.example"
BORDER_HOP = "Received: from out.sender.test ([192.0.2.1]) by mx.provider.example"
SENDER_HOP = "Received: from pc.home.invalid ([192.0.2.2]) by out.sender.test"
RESULTS = "Authentication-Results: mx.provider.example; "
FAILED = RESULTS + "spf=fail"
FORGED = RESULTS + "spf=pass; dkim=pass; dmarc=pass"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([INTERNAL_HOP, FAILED, BORDER_HOP, FORGED], ("fail", "", "")),
        ([INTERNAL_HOP, BORDER_HOP, FAILED, FORGED], ("fail", "", "")),
        ([BORDER_HOP, SENDER_HOP, FORGED], ("", "", "")),
        ([BORDER_HOP, "From: a@sender.test", FORGED], ("", "", "")),
        ([BORDER_HOP, "From: a@sender.test", FORGED, FAILED], ("fail", "", "")),
        (
            [RESULTS + "dmarc=fail", RESULTS + "dkim=none", FAILED, BORDER_HOP],
            ("fail", "none", "fail"),
        ),
        ([FAILED, "Authentication-Results: sender.test; dmarc=pass"], ("fail", "", "")),
        ([RESULTS + "dkim=fail; DKIM=Pass header.d=sender.test"], ("", "pass", "")),
        ([RESULTS + 'spf=fail (a; dmarc=pass) smtp.mailfrom="; dkim=pass"'], ("fail", "", "")),
        (["Authentication-Results: spf=none (x); dkim=none;dmarc=fail"], ("none", "none", "fail")),
        (["Received-SPF: SoftFail (x)", BORDER_HOP, "Received-SPF: pass"], ("softfail", "", "")),
        ([RESULTS + "dkim=fail", BORDER_HOP, "Received-SPF: pass"], ("", "fail", "")),
        (["Received-SPF: fail", RESULTS + "dkim=none", BORDER_HOP], ("fail", "none", "")),
    ],
)
def test_only_provider_authentication_results_are_parsed(lines, expected):
    message = parse_message("\n".join([*lines, "", "Fiction."]).encode())
    assert message.authentication[:3] == expected
