"""Converts fictional test messages from TOML to raw messages with delivery headers."""

from collections import defaultdict
from email.message import EmailMessage
from email.utils import parseaddr

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from tools.pretraining.corpus import read_entries


def compose_entry(entry):
    """`auth` is "pass", "fail" or "none". The optional keys are those read below."""
    domain = parseaddr(entry["from"])[1].rpartition("@")[2]
    result, message = entry.get("auth", "pass"), EmailMessage()
    message["Authentication-Results"] = f"mx.example.org; dmarc={result} header.from={domain}"
    message["Received"] = f"from mail.{domain} ([192.0.2.1]) by mx.example.org"
    message["From"], message["To"] = entry["from"], entry.get("to", "me@example.org")
    message["Subject"] = entry["subject"]
    if "reply_to" in entry:
        message["Reply-To"] = entry["reply_to"]
    message.set_content(entry["text"])
    if "html" in entry:
        message.add_alternative(entry["html"], subtype="html")
    if "attachment" in entry:
        message.add_attachment(b"data", "application", "octet-stream", filename=entry["attachment"])
    return message.as_bytes()


def read_fictional_files(paths):
    """Return parsed messages by file name and `category`, if the entries have one."""
    messages = defaultdict(list)
    for path in paths:
        for entry in read_entries([path]):
            name = f"{path.stem} {entry.get('category', '')}".strip()
            messages[name].append(parse_message(truncate_message(compose_entry(entry))))
    return messages
