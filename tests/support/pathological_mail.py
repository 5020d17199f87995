"""Messages of the maximum parsed size, each a worst case for one step of parsing."""

HEADERS = b"From: sender@example.com\nSubject: Fiction\n"
PLAIN = HEADERS + b"\n"
HTML = HEADERS + b"Content-Type: text/html\n\n"
MIXED = HEADERS + b"Content-Type: multipart/mixed; boundary=b\n\n"


def repeat_with_index(pattern, count):
    return b"".join(pattern.replace(b"#", b"%d" % n) for n in range(count))


def make_nested_multipart(depth):
    level = b"Content-Type: multipart/mixed; boundary=b#x\n\n--b#x\n"
    return HEADERS + repeat_with_index(level, depth) + b"\ninnermost"


PATHOLOGICAL_MESSAGES = {
    "one long line": PLAIN + b"a" * 5_000_000,
    "blank lines": PLAIN + b"\n" * 100_000 + b"end",
    "quote marks": PLAIN + b">From \n" + b">" * 100_000,
    "many headers": HEADERS + b"A: b\n" * 30_000,
    "many folds": HEADERS + b"To: a" + b"\n b" * 30_000,
    "many recipients": HEADERS + b"To: " + repeat_with_index(b"#@a,", 20_000),
    "unclosed quotes": HEADERS + b"To: " + b'\\"' * 40_000,
    "unclosed brackets": HEADERS + b"To: " + b"(<" * 40_000,
    "unclosed encoded words": HEADERS + b"To: " + b"=?a?q?" * 20_000,
    "encoded words to detect": HEADERS + b"To: " + repeat_with_index(b"=?#?q?\xe9=e9?=", 9_000),
    "spaces in results": b"Authentication-Results: a;" + b" " * 50_000 + b"b\n" + HEADERS,
    "spaces after charset": PLAIN.replace(b"Fiction", b"\xe9") + b"charset" + b" " * 60_000 + b"x",
    "deep MIME": make_nested_multipart(1_200),
    "deep forwarding": HEADERS + b"Content-Type: message/rfc822\n\n" * 3_000,
    "many parts": MIXED + b"--b\n\nx\n" * 20_000,
    "many HTML parts": MIXED + b"--b\nContent-Type: text/html\n\n<p>\xe9\xe8\xe7\xe6\n" * 3_000,
    "many attachments": MIXED + b"--b\nContent-Type: a/b\n\nx\n" * 90_000,
    "many raw headers": HEADERS + b"A: \xe9\n" * 15_000,
    "many links": PLAIN + b"www.a http://b " * 9_000,
    "deep blocks": HTML + b"<div>" * 20_000,
    "deep lists": HTML + b"<ul><li>" * 20_000,
    "deep and unmatched": HTML + b"<q>" * 10_000 + b"</x>" * 10_000,
    "deep links": HTML + b"<a href=x><table><td>" * 1_500 + b"word " * 9_000,
    "unclosed formatting": HTML + b"<p>" + repeat_with_index(b"<b a=#>", 3_000) + b"<p>x" * 9_000,
    "unclosed fonts": HTML + b"<p>" + repeat_with_index(b"<font color=#>", 60) + b"<p>x" * 14_000,
    "misnested blocks": HTML + b"<b><i><div>" * 3_000 + b"x" + b"</b></i>" * 3_000,
    "long unclosed tag": HTML + b'<p><b a=">' + b"x" * 30_000 + b'">' + b"<p>x" * 9_000,
    "long unclosed link": HTML + b"<p><a href=" + b"x" * 30_000 + b">" + b"<p>x" * 9_000,
    "many attributes": HTML + b"<p><b " + repeat_with_index(b"a# ", 3_000) + b">" + b"<p>x" * 1_500,
    "many classes": HTML
    + (b"<style>.a{" + b"b:c;" * 250 + b"}</style>")
    + repeat_with_index(b'<i class="a a a" style=a:#>x</i>', 2_000),
    "styled blocks": HTML + b"<style>p{" + b"b:c;" * 250 + b"}</style>" + b"<p>" * 20_000,
}
