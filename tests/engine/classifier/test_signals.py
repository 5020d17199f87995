import pytest

from chaffinch_engine.classifier.features.signals import detect_signals
from chaffinch_engine.types.signals import Signal
from tests.support.classifier import parse_raw_message
from tests.support.mail import compose_message

TEXT = "The minutes of the meeting are below. " * 8


def compose_link(label, target):
    return compose_message(html=f'<p>{TEXT}</p><a href="{target}">{label}</a>')


def compose_hidden(length):
    return compose_message(html=f'<p>{TEXT}</p><p style="display:none">{"x" * length}</p>')


@pytest.mark.parametrize(
    ("signal", "positive", "control"),
    [
        (
            Signal.REPLY_TO_FREE_MAIL,
            compose_message(sender="a@free.example", headers={"Reply-To": "b@free.example"}),
            compose_message(sender="a@free.example", headers={"Reply-To": "A <a@free.example>"}),
        ),
        (
            Signal.REPLY_TO_OTHER_DOMAIN,
            compose_message(sender="a@shop.example", headers={"Reply-To": "b@workshop.example"}),
            compose_message(sender="a@shop.example", headers={"Reply-To": "b@help.shop.example"}),
        ),
        (
            Signal.NO_RECIPIENT,
            compose_message(headers={"To": "undisclosed-recipients:;"}),
            compose_message(),
        ),
        (
            Signal.LONG_DISPLAY_NAME,
            compose_message(sender=f"{'Ab ' * 12}<a@b.example>"),
            compose_message(),
        ),
        (Signal.MOSTLY_HIDDEN_TEXT, compose_hidden(6000), compose_hidden(200)),
        (Signal.HOMOGLYPHS, compose_message("Your pаrcel"), compose_message("Ваша посылка DHL")),
        (Signal.HOMOGLYPHS, compose_message("𝐖𝐢𝐧 today"), compose_message("Win today")),
        (
            Signal.MISMATCHED_LINK,
            compose_link("www.bank.example", "https://other.example/"),
            compose_link("www.bank.example", "https://login.bank.example/"),
        ),
        (
            Signal.IP_ADDRESS_LINK,
            compose_link("Open", "http://192.0.2.7/a"),
            compose_link("Open", "http://host7.example/a"),
        ),
        (
            Signal.IMAGE_ONLY,
            compose_message(html='<img src="https://a.example/b.png">'),
            compose_message(html=f'<img src="https://a.example/b.png">{TEXT}'),
        ),
    ],
    ids=lambda value: value if isinstance(value, Signal) else "",
)
def test_signal_is_detected_in_positive_and_not_in_control(signal, positive, control):
    def get_signals(raw):
        parsed = parse_raw_message(raw)
        return detect_signals(parsed, parsed.subject, {"free.example"})

    assert signal in get_signals(positive)
    assert signal not in get_signals(control)


def test_signal_descriptions_are_unique():
    assert len({signal.description for signal in Signal}) == len(Signal)
