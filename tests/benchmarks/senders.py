"""How often real mail gets each reputation and warning.

python -m tests.benchmarks.senders CORPUS [--show]

CORPUS is an index of `spam PATH` and `ham PATH` lines in order of delivery, or a directory with
the subdirectories `spam`, `wanted` and `correspondence`, whose mail is ordered by date.
"""

import argparse
from collections import Counter
from pathlib import Path

from chaffinch_engine.types.senders import Reputation
from chaffinch_engine.types.warnings import WarningCode, format_warnings
from tools.fit_reputation import read_directories, read_sample, replay_samples


def read_corpus(corpus):
    if corpus.is_dir():
        return read_directories([corpus / "spam"], [corpus / "wanted", corpus / "correspondence"])
    lines = (line.split(maxsplit=1) for line in corpus.read_text().splitlines())
    return [read_sample(corpus.parent / path, is_spam=label == "spam") for label, path in lines]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--show", action="store_true", help="list the ham that gets a warning")
    options = parser.parse_args()
    counts, totals = Counter(), Counter()
    for sample, decision in replay_samples(read_corpus(options.corpus)):
        totals[sample.is_spam] += 1
        codes = [decision.reputation, *(warning.code for warning in decision.warnings)]
        codes += ["any warning"] * bool(decision.warnings)
        codes += ["first contact"] * decision.is_first_contact
        counts.update((code, sample.is_spam) for code in codes)
        if options.show and decision.warnings and not sample.is_spam:
            print(sample.path.name, decision.metadata.sender, format_warnings(decision.warnings))
    print(f"{'':26}{f'ham ({totals[False]})':>16}{f'spam ({totals[True]})':>16}")
    for code in (*Reputation, *WarningCode, "any warning", "first contact"):
        cells = ((counts[code, is_spam], totals[is_spam] or 1) for is_spam in (False, True))
        print(f"{code:26}", *(f"{count:>6} {count / total:8.2%}" for count, total in cells))


if __name__ == "__main__":
    main()
