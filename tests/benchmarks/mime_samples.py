"""Parses every .eml file under a directory, and compares it with its expected results.

usage: python -m tests.benchmarks.mime_samples FOLDER

Expected results are NAME.json, in the format of the stalwartlabs/mail-parser test suite.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from chaffinch_engine.classifier.training.trainer import train_classifier
from chaffinch_engine.mail.files import read_messages
from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.training.bundled import create_extractor
from chaffinch_engine.types.errors import UnreadableMessageError


def collapse_whitespace(text):
    return " ".join(text.split())


def has_subject(message, expected):
    headers = expected["parts"][0]["headers"]
    subjects = [header["value"] for header in headers if header["name"] == "subject"]
    expected_subject = subjects[0]["Text"] if subjects and subjects[0] != "Empty" else ""
    return collapse_whitespace(message.subject) == collapse_whitespace(expected_subject)


def has_text(message, expected):
    """Return whether every displayed part is present, ignoring differences in whitespace.

    The expected text is compared only up to its first U+FFFD replacement character.
    """
    bodies = [expected["parts"][index]["body"] for index in expected["html_body"]]
    return all(
        collapse_whitespace(body.get("Text", "").partition("\ufffd")[0])
        in collapse_whitespace(message.text)
        and collapse_whitespace(body.get("Html", "")) in collapse_whitespace(message.markup)
        for body in bodies
    )


def run_checks(path, classifier):
    try:
        raws = [raw for _, raw in read_messages(path)]
        messages = [parse_message(truncate_message(raw)) for raw in raws]
    except UnreadableMessageError:
        return {"gets a verdict": False}
    classifier.score_batch(create_extractor().extract_batch(messages))
    with_crlf = raws[0].replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    checks = {
        "gets a verdict": True,
        "same with CRLF": parse_message(truncate_message(with_crlf)) == messages[0],
    }
    if path.with_suffix(".json").exists():
        expected = json.loads(path.with_suffix(".json").read_bytes())
        checks["subject as expected"] = has_subject(messages[0], expected)
        checks["text as expected"] = has_text(messages[0], expected)
    return checks


def main(directory):
    classifier = train_classifier([]).classifier
    run_counts, pass_counts = Counter(), Counter()
    for path in sorted(directory.rglob("*.eml")):
        for check, has_passed in run_checks(path, classifier).items():
            run_counts[check] += 1
            pass_counts[check] += has_passed
            if not has_passed:
                print(f"not so: {check}: {path.relative_to(directory)}")
    for check in run_counts:
        print(f"{check}: {pass_counts[check]} of {run_counts[check]}")
    return pass_counts != run_counts


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
