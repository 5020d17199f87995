import re
from email import message_from_bytes
from email.policy import SMTP

import pytest

from chaffinch_desktop.demo.sample_mail import (
    load_scripted_templates,
    load_templates,
    render_sample,
)
from tests.support.mail import FIRST_DATE, make_ham, make_near_duplicate, make_spam

ALL_TEMPLATES = [
    template
    for is_spam in (True, False)
    for rare in (True, False)
    for template in load_templates(spam=is_spam, rare=rare)
] + list(load_scripted_templates().values())
RESERVED_HOST = re.compile(r"(.+\.)?example(\.(com|net|org))?|203\.0\.113\.\d+")


@pytest.mark.parametrize("template", ALL_TEMPLATES, ids=lambda template: template.name)
def test_template_renders_well_formed_message_with_only_reserved_hosts(template):
    for seed in range(6):
        raw = render_sample(template, seed, FIRST_DATE)
        parts = list(message_from_bytes(raw, policy=SMTP).walk())
        text = " ".join(
            [str(value) for part in parts for value in part.values()]
            + [part.get_content() for part in parts if not part.is_multipart()]
        )
        assert not any(part.defects for part in parts)
        assert b"\n" not in raw.replace(b"\r\n", b"")
        assert "{" not in text
        for host in re.findall(r"(?:@|://)([\w.-]+)", text):
            assert RESERVED_HOST.fullmatch(host)


def test_rendering_is_deterministic_and_differs_by_seed():
    template = next(template for template in ALL_TEMPLATES if template.has_html)
    assert render_sample(template, 1, FIRST_DATE) == render_sample(template, 1, FIRST_DATE)
    assert len({render_sample(template, seed, FIRST_DATE) for seed in range(20)}) == 20


def test_near_duplicate_has_new_message_id_and_same_text():
    for raw in [make_message(n) for make_message in (make_spam, make_ham) for n in range(8)]:
        original, duplicate = (
            message_from_bytes(raw_message, policy=SMTP)
            for raw_message in (raw, make_near_duplicate(raw))
        )
        assert duplicate["Message-ID"] != original["Message-ID"]
        assert duplicate["Subject"] == original["Subject"]
        assert original.get_body().get_content() in duplicate.get_body().get_content()
