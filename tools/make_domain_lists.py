"""Generates the bundled domain lists.

    python tools/make_domain_lists.py RANKED FREE_MAIL SHARED_HOSTS

Each file has one domain per line, alone or in a CSV row. RANKED is in descending order of
popularity, as the lists of Tranco, Majestic and Cloudflare are.
"""

import argparse
import gzip
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from chaffinch_engine.policy.known_domains import DomainList

OUTPUT_DIRECTORY = Path(__file__).parents[1] / "resources" / "chaffinch_resources" / "domains"
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+")
# Every Microsoft 365 tenant, a trial one too, can send authenticated mail from a name under this.
_EXTRA_SHARED_HOSTS = ("onmicrosoft.com",)


def read_domains(path: Path) -> Iterator[str]:
    for line in path.read_text(encoding="utf-8-sig").lower().splitlines():
        cells = (cell.strip('"') for cell in re.split(r"[,;\s]", line))
        yield from islice(filter(_DOMAIN.fullmatch, cells), 1)


def write_list(path: Path, domains: Iterable[str]) -> None:
    path.write_bytes(gzip.compress(DomainList.serialize(domains).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("ranked", "free_mail", "shared_hosts"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--top", type=int, default=50_000, help="how many ranked domains to keep")
    parser.add_argument("--into", type=Path, default=OUTPUT_DIRECTORY)
    arguments = parser.parse_args()
    lists = {
        "ranked": [*islice(read_domains(arguments.ranked), arguments.top)],
        "free_mail": [*read_domains(arguments.free_mail)],
        "shared_hosts": [*read_domains(arguments.shared_hosts)],
    }
    for name, domains in lists.items():
        if not domains:
            parser.error(f"{name} file {vars(arguments)[name]} contains no domain")
    lists["shared_hosts"] += _EXTRA_SHARED_HOSTS
    for name, domains in lists.items():
        write_list(arguments.into / f"{name}.txt.gz", domains)


if __name__ == "__main__":
    main()
