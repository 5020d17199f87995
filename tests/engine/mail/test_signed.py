import shutil
import subprocess

import pytest
import trustme

from chaffinch_engine.mail.message import Attachment
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from tests.support.pathological_mail import HEADERS

CONTENT = (
    b"Content-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n"
    b"<p>Your caf=E9 is booked.\n"
)
pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")


@pytest.fixture(scope="module")
def smime(tmp_path_factory):
    signer = tmp_path_factory.mktemp("smime") / "signer.pem"
    certificate = trustme.CA().issue_cert("sender@example.com")
    certificate.private_key_and_cert_chain_pem.write_to_path(signer)

    def run_openssl(content, *options):
        key = ["-signer", signer] if "-sign" in options else ["-recip", signer]
        result = subprocess.run(["openssl", *options, *key], input=content, capture_output=True)
        result.check_returncode()
        return result.stdout

    return run_openssl


@pytest.mark.parametrize("options", [["smime"], ["cms"], ["cms", "-stream"]])
@pytest.mark.parametrize("line_count", [0, 900, 9_000], ids=["short", "in pieces", "cut"])
def test_opaque_signed_message_text_is_parsed(smime, options, line_count):
    signed = smime(CONTENT + b"<p>Fiction.\n" * line_count, *options, "-sign", "-nodetach")
    message = parse_message(truncate_message(HEADERS + signed))
    assert message.text.startswith("Your café is booked." + "\n\nFiction." * min(line_count, 3_000))
    assert not message.attachments


def test_encrypted_message_is_parsed_as_attachment(smime):
    message = parse_message(
        truncate_message(HEADERS + smime(CONTENT, "cms", "-encrypt", "-aes128"))
    )
    assert (message.text, message.attachments) == (
        "",
        (Attachment("smime.p7m", "application/pkcs7-mime"),),
    )
