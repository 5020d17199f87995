"""Other spam filters, evaluated online: each scores a message and then trains on its label.

Needs Debian's bogofilter, spamprobe, crm114, rspamd and redis-server.
"""

import http.client
import json
import re
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import HashingVectorizer

from chaffinch_engine.service.evaluation import read_index
from tests.benchmarks.accuracy.corpus import OnlineRun
from tests.support.loopback import find_free_port


def run_command(command, raw=b""):
    return subprocess.run(command, input=raw, capture_output=True).stdout.decode("latin-1")


class Bogofilter:
    """Default settings, trained on every message."""

    def __init__(self, directory, _):
        self.command = ["bogofilter", "-C", "-d", str(directory)]

    def score(self, raw):
        return float(run_command([*self.command, "-TT"], raw).strip() or 0.5)

    def learn(self, raw, is_spam, _):
        run_command([*self.command, "-s" if is_spam else "-n"], raw)


class SpamProbe:
    """Paul Graham's method on words and word pairs, default settings, trained on every message."""

    def __init__(self, directory, _):
        self.command = ["spamprobe", "-d", str(directory)]

    def score(self, raw):
        return float((run_command([*self.command, "score"], raw).split() or ["", 0.5])[1])

    def learn(self, raw, is_spam, _):
        run_command([*self.command, "spam" if is_spam else "good"], raw)


class Crm114:
    """CRM114's OSBF classifier, trained on or near error as its author advises."""

    FLAGS = "<osbf unique microgroom>"

    def __init__(self, directory, _):
        self.files = {True: directory / "spam.cfc", False: directory / "ham.cfc"}
        for is_spam in self.files:
            self.learn(b"seed", is_spam, 0)

    def score(self, raw):
        class_files = f"{self.files[True]} | {self.files[False]}"
        classify = f"classify {self.FLAGS} ({class_files}) (:s:)"
        program = f"-{{ isolate (:s:); {{ {classify} }}; output /:*:s:/ }}"
        return float(
            re.search(r"pR:\s*(\S+)", run_command(["crm", program], raw[:500_000])).group(1)
        )

    def learn(self, raw, is_spam, score):
        if (score if is_spam else -score) < 20:
            run_command(
                ["crm", f"-{{ learn {self.FLAGS} ({self.files[is_spam]}) }}"], raw[:500_000]
            )


class Rspamd:
    """Rspamd's Bayes classifier alone (no rules, no network), trained on every message."""

    def __init__(self, directory, stack):
        redis_port, web_port = find_free_port(), find_free_port()
        (directory / "rules.lua").write_text(
            'rspamd_config:register_symbol{name="P", type="postfilter", callback=function(t)'
            ' t:insert_result("P", 1, tostring(t:get_mempool():get_variable("bayes_prob", "double")'
            " or 0.5)) end}"
        )
        (directory / "rspamd.conf").write_text(f"""
            lua = "{directory}/rules.lua";
            options {{ pidfile = "{directory}/pid"; filters = ""; hs_cache_dir = "{directory}";
              url_tld = "/usr/share/rspamd/effective_tld_names.dat"; tempdir = "{directory}";
              disable_hyperscan = true; dns {{ nameserver = ["127.0.0.1:9"]; }}
              classify_headers = ["User-Agent", "X-Mailer", "Content-Type", "X-MimeOLE"]; }}
            logging {{ type = "console"; level = "error"; }}
            actions {{ reject = 100; }}
            worker "controller" {{ bind_socket = "127.0.0.1:{web_port}"; secure_ip = "127.0.0.1"; }}
            classifier "bayes" {{ tokenizer {{ name = "osb"; }} min_tokens = 11; min_learns = 1;
              backend = "redis"; new_schema = true; servers = "127.0.0.1:{redis_port}";
              statfile {{ symbol = "BAYES_HAM"; spam = false; }}
              statfile {{ symbol = "BAYES_SPAM"; spam = true; }} }}""")
        for command in (
            ["redis-server", "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""],
            [
                "rspamd",
                "-f",
                "-i",
                "-c",
                str(directory / "rspamd.conf"),
                f"--var=DBDIR={directory}",
            ],
        ):
            server = subprocess.Popen(
                command, cwd=directory, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            stack.callback(server.terminate)
        self.port = web_port
        for _ in range(120):
            with suppress(ConnectionRefusedError):
                self.post("/ping", b"")
                break
            time.sleep(1)

    def post(self, path, raw):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("POST", path, raw)
        return connection.getresponse().read()

    def score(self, raw):
        symbols = json.loads(self.post("/checkv2", raw)).get("symbols", {})
        return float(symbols["P"]["options"][0]) if "P" in symbols else 0.5

    def learn(self, raw, is_spam, _):
        self.post("/learnspam" if is_spam else "/learnham", raw)


class NgramRegression:
    """Online logistic regression on the 4-grams of the first 3,500 bytes (Waterloo, TREC 2007)."""

    SIZE = 1_000_081

    def __init__(self, *_):
        self.weights = np.zeros(self.SIZE)

    def score(self, raw):
        octets = np.frombuffer(raw[:3500], np.uint8).astype(np.uint32)
        self.ngram_indices = np.unique(
            (octets[:-3] << 24 | octets[1:-2] << 16 | octets[2:-1] << 8 | octets[3:]) % self.SIZE
        )
        return float(self.weights[self.ngram_indices].sum())

    def learn(self, _, is_spam, score):
        self.weights[self.ngram_indices] += 0.002 * (is_spam - expit(score))


class NaiveBayes:
    """Standard multinomial naive Bayes on the words of the raw message."""

    SIZE = 2**20

    def __init__(self, *_):
        self.vectorizer = HashingVectorizer(encoding="latin-1", n_features=self.SIZE)
        self.counts, self.totals = np.full((2, self.SIZE), 0.01), np.full(2, 0.01 * self.SIZE)

    def score(self, raw):
        self.active_indices = self.vectorizer.transform([raw]).indices
        ham, spam = np.log(self.counts[:, self.active_indices] / self.totals[:, None]).sum(axis=1)
        return float(spam - ham)

    def learn(self, _raw, is_spam, _):
        self.counts[int(is_spam), self.active_indices] += 1
        self.totals[int(is_spam)] += len(self.active_indices)


PEERS = {
    "crm114": Crm114,
    "bogofilter": Bogofilter,
    "spamprobe": SpamProbe,
    "ngram-lr": NgramRegression,
    "plain-nb": NaiveBayes,
    "rspamd": Rspamd,
}


def run_peer(name, index):
    is_spam, paths = read_index(index)
    scores = []
    with ExitStack() as stack:
        directory = Path(
            stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        )
        peer = PEERS[name](directory, stack)
        for label, path in zip(is_spam, paths, strict=True):
            raw = path.read_bytes()
            scores.append(peer.score(raw))
            peer.learn(raw, label, scores[-1])
    return OnlineRun(np.array(is_spam), np.array(scores))
