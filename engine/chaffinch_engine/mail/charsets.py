"""Decodes charsets by the WHATWG Encoding Standard, as mail clients do."""

import re
from functools import lru_cache

import turbohtml
from turbohtml.detect import Detection, detect

# Labels that mail clients support and the standard omits or rejects.
_MAIL_CODECS = {
    "cp850": "cp850",
    "cp932": "whatwg-shift_jis",
    "cp936": "whatwg-gbk",
    "cp949": "whatwg-euc-kr",
    "cp950": "whatwg-big5",
    "csiso2022kr": "iso2022_kr",
    "hz-gb-2312": "hz",
    "ibm850": "cp850",
    "iso-2022-kr": "iso2022_kr",
    "unicode-1-1-utf-7": "utf-7",
    "utf-7": "utf-7",
}
_CHARSET_BY_BOM = {b"\xef\xbb\xbf": "utf-8", b"\xfe\xff": "utf-16be", b"\xff\xfe": "utf-16le"}
_BOM = re.compile(b"|".join(_CHARSET_BY_BOM))
# UTF-7 can encode a lone surrogate, which cannot be stored as UTF-8.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Prefers Western charsets. Otherwise a lone pound sign is decoded as a Polish letter.
_DETECTION_OPTIONS = Detection(tld="us")
_MIN_TRUNCATED_BYTES = 16 * 1024


def decode_text(data: bytes, label: str = "") -> str:
    """Decode `data` by its BOM or `label`. Detect the charset if `label` is empty or unknown."""
    if bom := _BOM.match(data):
        data, label = data[bom.end() :], _CHARSET_BY_BOM[bom[0]]
    codec = _get_codec(label) or _get_codec(detect_charset(data)) or "utf-8"
    text = data.decode(codec, "replace")
    return _LONE_SURROGATE.sub("\ufffd", text) if codec == "utf-7" else text


def detect_charset(data: bytes) -> str:
    """Return the lowercase name of the charset of `data`, honoring an HTML <meta> tag."""
    # `data` may be truncated, and a partial last character would exclude the correct charset.
    if len(data) > _MIN_TRUNCATED_BYTES:
        data = b"".join(data.rsplit(maxsplit=1)[:1])
    return (detect(data, _DETECTION_OPTIONS).encoding or "").lower()


def is_ascii_superset(label: str) -> bool:
    """Return whether `label` names an ASCII-compatible 8-bit charset other than UTF-8."""
    codec = _get_codec(label)
    return bool(codec) and not any(name in codec for name in ("utf", "2022", "hz"))


@lru_cache(maxsize=256)
def _get_codec(label: str) -> str:
    if label in _MAIL_CODECS:
        return _MAIL_CODECS[label]
    try:
        name = (turbohtml.parse(b"", encoding=label).encoding or "").lower()
    except LookupError:
        return ""
    return {"utf-8": "utf-8", "replacement": ""}.get(name, f"whatwg-{name}")
