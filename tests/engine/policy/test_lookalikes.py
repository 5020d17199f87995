import runpy
import string
import subprocess
import sys
from pathlib import Path

import pytest

from chaffinch_engine.mail.confusables import HOMOGLYPHS_TO_ASCII
from chaffinch_engine.policy.lookalikes import LookalikeIndex, normalize_name

GENERATOR_PATH = Path(__file__).parents[3] / "tools" / "make_confusables.py"


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        ("fernmill-billing.example", ["fernmill.example"]),
        ("secure-fernmill.test", ["fernmill.example"]),
        ("fernmi11support.example", ["fernmill.example"]),
        ("fernmill-secure-login.example", ["fernmill.example"]),
        ("fernmill.test", []),
        ("fernmill-choir.example", []),
        ("fernmill-mail.example", []),
        ("abc-billing.example", []),
        ("online-billing.example", []),
    ],
)
def test_known_domain_with_service_word_matches(domain, expected):
    lookalikes = LookalikeIndex(["fernmill.example", "abc.example", "online.example"])
    assert lookalikes.find_extended(domain) == lookalikes.find_matches(domain) == expected


def test_table_maps_non_ascii_letters_to_lowercase_ascii():
    assert set(HOMOGLYPHS_TO_ASCII.values()) == set(string.ascii_lowercase)
    assert all(chr(key).isalpha() and key > 127 for key in HOMOGLYPHS_TO_ASCII)
    assert "РауІΝνᴀвɡ A1 אا日".translate(HOMOGLYPHS_TO_ASCII) == "payinvabg A1 אا日"


@pytest.mark.parametrize("name", ["Νίκη Μύρου", "Игорь Петров", "Søren Łuk"])
def test_normalized_name_ignores_case_in_any_script(name):
    assert normalize_name(name.upper()) == normalize_name(name) != normalize_name("Zoe Hale")


def test_generator_derives_both_cases_from_one_mapping(tmp_path):
    source_path, output_path = tmp_path / "confusables.txt", tmp_path / "table.py"
    source_path.write_text("# Version: 1.0\n0412 ;\t0042 ;\tMA\n0627 ;\t006C ;\tMA\n")

    subprocess.run(
        [sys.executable, GENERATOR_PATH, source_path, "--output", output_path], check=True
    )

    table = runpy.run_path(str(output_path))["HOMOGLYPHS_TO_ASCII"]
    assert "Вв\u0627а".translate(table) == "bb\u0627а"
