"""Categorical features: link hosts, sender identifiers, MIME types and attachment names."""

import re

from chaffinch_engine.mail.domains import get_address_domain
from chaffinch_engine.mail.message import Message

MAX_ITEMS = 30  # links, parts or attachments read of one message
_MAX_SHAPED_LINKS = 10
_MAX_TARGET_LENGTH = 100
_HOST = re.compile(r"[a-zA-Z]+://(?:[^/?#@\s]*@)?([^/?#:\s]{1,100})")


def parse_host(url: str) -> str:
    match = _HOST.match(url)
    return match[1].lower().removeprefix("www.") if match else ""


def get_link_hosts(message: Message) -> list[str]:
    hosts = {parse_host(link.target) for link in message.links[:MAX_ITEMS]} - {""}
    return sorted(hosts | {host.partition(".")[2] for host in hosts if host.count(".") > 1})


def join_link_targets(message: Message) -> str:
    links = message.links[:_MAX_SHAPED_LINKS]
    return " ".join([link.target[:_MAX_TARGET_LENGTH] for link in links])


def get_sender_identifiers(message: Message) -> list[str]:
    identifiers = (
        message.sender,
        get_address_domain(message.sender),
        message.sender_name,
        message.list_id,
    )
    return [*filter(None, identifiers)]


def get_structure_codes(message: Message) -> list[str]:
    codes = [f"part:{part_type}" for part_type in message.part_types[:MAX_ITEMS]]
    results = zip(("spf", "dkim", "dmarc"), message.authentication[:3], strict=True)
    codes += [f"{method}:{result}" for method, result in results if result]
    for attachment in message.attachments[:MAX_ITEMS]:
        codes += get_attachment_codes(attachment.name)
    return codes


def get_attachment_codes(name: str) -> list[str]:
    return (
        [f"file:{name.lower()}", f"file:{name[name.rfind('.') :].lower()}"] if "." in name else []
    )
