"""Parses the SPF, DKIM and DMARC results in the headers that a receiving server may have added."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from chaffinch_engine.mail import hops
from chaffinch_engine.mail.domains import get_address_domain, get_organizational_domain
from chaffinch_engine.mail.headers import Fields
from chaffinch_engine.mail.message import Authentication, ResultHeader, Signature

RECEIVED_SPF = "(received-spf)"  # placeholder for the authserv-id, which that header lacks

_DEFAULT_AUTHSERV_ID = "mx.microsoft.com"  # only Microsoft omits its ID, as it did until 2026
_MAX_HEADER_LENGTH = 4000
_MAX_HEADER_COUNT = 16  # bounds the cost of a message that has thousands
_COMMENT_OR_QUOTE = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.|\([^()]*+\))*+\)')
_PLAIN_QUOTE = re.compile(r'"([\w.+/@-]*)"')
_RESULT = re.compile(r"\s*+([a-z-]++)\s*+=\s*+([a-z]+)")
_PROPERTY = re.compile(r"\s((?:header|smtp)\.[a-z]+|reason)=(\S+)")
_ENVELOPE_FROM = re.compile(r'envelope-from=("?)<?[^\s;"@]{0,200}@([\w.-]+)>?\1(?![^\s;)])')
_HELO_IDENTITY = re.compile(r"\bidentity=helo\b|^\w+ \(helo\)")
_HELO_NAME = re.compile(r'\bhelo="?([^\s;"]+)')
_RESULT_FIELDS = frozenset({"authentication-results", "received-spf"})
_ARC_OVERRIDE_REASON = "130"  # Microsoft: a trusted ARC sealer overrode the DMARC failure


class _Result(NamedTuple):
    method: str
    outcome: str
    properties: dict[str, str]


class _Header(NamedTuple):
    authserv_id: str
    results: list[_Result]
    hop_count: int = 0
    is_receiver: bool = False


def parse_authentication(fields: Fields) -> tuple[Authentication, tuple[ResultHeader, ...]]:
    """Return the summary of all candidate headers, and each header from the top down."""
    last_values = dict(fields)
    if _RESULT_FIELDS.isdisjoint(last_values):
        return Authentication(), ()
    is_submission = hops.is_authenticated_submission(
        [value for name, value in fields if name == "received"]
    )
    headers = _select_candidates(_locate_headers(_slice_trace_fields(fields)))
    cumulative = tuple(
        ResultHeader(
            header.authserv_id,
            header.hop_count,
            header.is_receiver,
            _summarize_headers(headers[: index + 1], is_submission),
        )
        for index, header in enumerate(headers)
    )
    summary = cumulative[-1].cumulative_results if cumulative else Authentication()
    if any(summary[:3]):
        return summary, cumulative
    # Mail.ru appends its header after the sender's. The sender controls where the header section
    # appears to end, so only a failure is accepted from there: no sender forges one.
    last_header = _parse_results_header(last_values.get("authentication-results", ""))
    appended = _summarize_headers([last_header], is_submission)
    return (appended if appended.indicates_forgery else summary), cumulative


def _slice_trace_fields(fields: Fields) -> Fields:
    """Return the fields above the border MTA's Received header, and those directly below it."""
    has_public_hop = is_past_border = False
    for index, (name, value) in enumerate(fields):
        # From ends the trace fields only below a hop, as Proton Bridge can move it to the top.
        if (name == "from" and has_public_hop) or (name == "received" and is_past_border):
            return fields[:index]
        if name == "received" and not hops.is_local(value):
            has_public_hop, is_past_border = True, bool(hops.get_external_client(value))
    return fields


def _locate_headers(fields: Fields) -> Iterator[_Header]:
    """Yield the result headers in order, each with its position among the public hops."""
    received = [value for name, value in fields if name == "received"]
    local_count = len([*takewhile(hops.is_local, received)])
    receivers = {hops.get_receiving_host(value) for value in received[: local_count + 1]}
    hop_count = header_count = 0
    has_results = False
    for name, value in fields:
        if name == "received":
            is_public = not hops.is_local(value)
            if has_results and (is_public or hop_count):
                return  # what follows was added by an earlier server
            if is_public:
                hop_count, receivers = hop_count + 1, {hops.get_receiving_host(value)}
        elif name in _RESULT_FIELDS and header_count < _MAX_HEADER_COUNT:
            is_spf = name == "received-spf"
            header = _parse_received_spf(value) if is_spf else _parse_results_header(value)
            header_count, has_results = header_count + 1, has_results or not is_spf
            yield header._replace(hop_count=hop_count, is_receiver=header.authserv_id in receivers)


def _select_candidates(headers: Iterator[_Header]) -> list[_Header]:
    """Drop the headers that cannot be from the same server as the first header of their type."""
    selected: list[_Header] = []
    domain, has_received_spf = "", False
    reported_methods: set[str] = set()
    for header in headers:
        if header.authserv_id == RECEIVED_SPF:
            is_candidate, has_received_spf = not has_received_spf, True
        else:
            domain = domain or get_organizational_domain(header.authserv_id)
            methods = {result.method for result in header.results}
            # Below a hop, the sender's headers follow the server's with no boundary.
            is_duplicate = header.hop_count > 0 and not reported_methods.isdisjoint(methods)
            is_candidate = (
                get_organizational_domain(header.authserv_id) == domain and not is_duplicate
            )
            reported_methods |= methods
        if is_candidate:
            selected.append(header)
    return selected


def _parse_results_header(value: str) -> _Header:
    clauses = _COMMENT_OR_QUOTE.sub(_unquote_token, value[:_MAX_HEADER_LENGTH].lower()).split(";")
    authserv_id = clauses[0].strip().partition(" ")[0].partition("/")[0]
    results = [
        _Result(match[1], match[2], dict(_PROPERTY.findall(clause)))
        for clause in clauses
        if (match := _RESULT.match(clause))
    ]
    return _Header(_DEFAULT_AUTHSERV_ID if "=" in clauses[0] else authserv_id, results)


def _parse_received_spf(value: str) -> _Header:
    """Accept a key only if it occurs once: a sender can inject one through HELO or MAIL FROM."""
    text = value[:_MAX_HEADER_LENGTH].lower()
    properties = {}
    if _HELO_IDENTITY.search(text):
        names = _HELO_NAME.findall(text)
        properties["smtp.helo"] = names[0] if len(names) == 1 else ""
    elif text.count("envelope-from=") == 1 and (match := _ENVELOPE_FROM.search(text)):
        properties["smtp.mailfrom"] = match[2]
    return _Header(RECEIVED_SPF, [_Result("spf", text.partition(" ")[0], properties)])


def _unquote_token(match: re.Match[str]) -> str:
    """Drop comments and non-token quoted strings: sender text in them could imitate a result."""
    plain = _PLAIN_QUOTE.fullmatch(match[0])
    return plain[1] if plain else ""


def _summarize_headers(headers: Sequence[_Header], is_submission: bool) -> Authentication:
    ordered = sorted(headers, key=lambda header: header.authserv_id == RECEIVED_SPF)
    results = [result for header in ordered for result in header.results]
    result_by_method = {result.method: result for result in reversed(results)}
    # A sender can inject a false pass before the real result, so a DMARC failure takes precedence.
    result_by_method |= {
        result.method: result for result in results if result[:2] == ("dmarc", "fail")
    }
    dkim, dmarc, arc, compauth = (
        result_by_method.get(method, _Result(method, "", {}))
        for method in ("dkim", "dmarc", "arc", "compauth")
    )
    signatures = tuple(
        Signature(
            properties.get("header.d") or _get_property_domain(properties, "header.i"),
            properties.get("header.s", ""),
            properties.get("header.b", ""),
        )
        for method, outcome, properties in results
        if (method, outcome) == ("dkim", "pass")
    )
    spf, spf_domain = _select_spf_result([result for result in results if result.method == "spf"])
    is_arc_override = compauth.properties.get("reason") == _ARC_OVERRIDE_REASON
    return Authentication(
        spf=spf,
        dkim="pass" if signatures else dkim.outcome,  # one valid signature suffices
        dmarc=dmarc.outcome,
        spf_domain=spf_domain,
        dmarc_domain=_get_property_domain(dmarc.properties, "header.from"),
        signatures=signatures,
        is_forwarded=arc.outcome == "pass" or (compauth.outcome == "pass" and is_arc_override),
        is_submission=is_submission,
    )


def _select_spf_result(results: Sequence[_Result]) -> tuple[str, str | None]:
    """Return the outcome and the checked domain, preferring MAIL FROM to HELO."""
    for _, outcome, properties in results:
        domain = _get_property_domain(properties, "smtp.mailfrom") or _get_property_domain(
            properties, "smtp.mail"
        )
        if domain or "smtp.helo" not in properties:
            return outcome, domain or None
    if not results:
        return "", None
    # A HELO result covers only the HELO name, so its failure is not attributed to the sender.
    _, outcome, properties = results[0]
    return (outcome if outcome == "pass" else "none"), properties["smtp.helo"]


def _get_property_domain(properties: dict[str, str], name: str) -> str:
    return get_address_domain(properties.get(name, "")).strip("<>")
