"""The header layouts in which providers record SPF, DKIM and DMARC results."""

_HOP = "Received: from out.sender.test (out.sender.test [192.0.2.1]) by {}"


def make_icloud_headers(result, domain):
    return [
        "Received: from p00-icloudmta-smtpin-1 by p10-mailgateway-2 (mailgateway 2400)",
        _HOP.format("p00-icloudmta-smtpin-1"),
        'Authentication-Results: bimi.icloud.com; bimi=skipped reason="insufficient dmarc"',
        "Authentication-Results: arc.icloud.com; arc=none",
        f"Authentication-Results: dmarc.icloud.com; dmarc={result} header.from={domain}",
        f"Authentication-Results: dkim-verifier.icloud.com; dkim={result} header.d={domain}",
        f"Authentication-Results: spf.icloud.com; spf={result} smtp.mailfrom=a@{domain}",
    ]


def make_proton_headers(result, domain):
    return [
        f"Authentication-Results: mail.protonmail.ch; dmarc={result} header.from={domain}",
        f"Authentication-Results: mail.protonmail.ch; spf={result} smtp.mailfrom={domain}",
        _HOP.format("mailin1.protonmail.ch"),
    ]


def make_gmail_headers(result, domain):
    return [
        "Received: by 2002:a05:7000:1 with SMTP id a1",
        _HOP.format("mx.google.com"),
        f"Received-SPF: {result} (google.com: domain of a@{domain})",
        f"Authentication-Results: mx.google.com; dkim={result} header.i=@{domain} header.s=s1;"
        f" spf={result} (google.com: domain of a@{domain}) smtp.mailfrom=a@{domain}",
    ]


def make_microsoft_headers(result, domain):
    return [
        "Received: from a.prod.outlook.com (2603:10b6::1) by b.prod.outlook.com with HTTPS",
        f"Authentication-Results: spf={result} (sender IP is 192.0.2.1) smtp.mailfrom={domain};"
        f" dkim=none (message not signed) header.d=none;dmarc={result} header.from={domain};",
        _HOP.format("c.mail.protection.outlook.com"),
    ]


def make_spf_only_headers(result, domain):
    return [
        f"Received-SPF: {result.title()} (mailfrom) envelope-from=a@{domain};",
        _HOP.format("mx.host.example"),
    ]


def make_received_only_headers(result, domain):
    return [_HOP.format("mx.host.example")]


def add_provider_headers(make_headers, raw, result="pass", forged_authserv_id=""):
    """Prepend a provider's headers, above a forged passing result if an authserv-id is given."""
    lines = raw.decode().split("\r\n")
    sender = next(line for line in lines if line.startswith("From: "))
    domain = sender.rpartition("@")[2].removesuffix(">")
    headers = make_headers(result, domain)
    if make_headers is make_proton_headers:  # Proton Bridge
        lines.remove(sender)
        headers.insert(0, sender)
    if forged_authserv_id:
        headers.append(
            f"Authentication-Results: {forged_authserv_id}; dmarc=pass header.from={domain}"
        )
    return "\r\n".join([*headers, *lines]).encode()
