"""A fictional newsletter that is scored as ham, with its provider's authentication results."""

from email import message_from_bytes
from email.policy import SMTP

from tests.support.mail import add_auth_results, compose_message, make_ham

ADDRESS = "news@larder.example"
LINK = "https://larder.example/out?you=7"
_OFFER = "This week in our newsletter: new recipes, and 20% off in the big summer sale.\n\n"
_SIGNED_HEADERS = "from:subject:list-unsubscribe:list-unsubscribe-post"


def make_newsletter(
    n, *, result="pass", signed_headers=_SIGNED_HEADERS, link=f"<{LINK}>", **headers
):
    """Return issue `n`. `headers` adds header fields, with `_` for `-` in their names."""
    fields = {
        "DKIM-Signature": f"v=1; d=larder.example; s=k; h={signed_headers}; b=AAAA",
        "List-Unsubscribe": link,
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    fields |= {name.replace("_", "-"): value for name, value in headers.items()}
    return make_shop_message(f"Larder letter {n}", fields, result, _OFFER)


def make_shop_receipt():
    return make_shop_message("Your receipt", {}, "pass")


def make_numbered_receipt(n):
    return make_shop_message(f"Your receipt from The Larder, order {n}", {}, "pass")


def make_shop_message(subject, headers, result, opening=""):
    body = message_from_bytes(make_ham(0), policy=SMTP).get_body(("plain", "html")).get_content()
    sender = f"The Larder <{ADDRESS}>"
    return add_auth_results(
        compose_message(subject, opening + body, sender, headers=headers), result
    )
