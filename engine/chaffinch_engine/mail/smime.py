"""Reads the content of an opaque-signed S/MIME part, without verifying the signature.

ASN.1 libraries reject truncated data, and long messages are truncated.
"""

_SIGNED_DATA_OID = bytes.fromhex("06092a864886f70d010702")  # object identifiers of RFC 5652
_DATA_OID = bytes.fromhex("06092a864886f70d010701")
_OCTET_STRING_TAG = 0x04
_CONSTRUCTED_TAGS = (0xA0, 0x24)  # the [0] content tag, and a constructed OCTET STRING


def read_signed_content(data: bytes) -> bytes:
    """Return the content, or b"" if `data` is encrypted or has only signatures or certificates."""
    offset = data.find(_DATA_OID, 0, 300)
    if offset < 0 or _SIGNED_DATA_OID not in data[:20]:
        return b""
    offset += len(_DATA_OID)
    chunks: list[bytes] = []
    while offset + 2 <= len(data) and (
        data[offset] == _OCTET_STRING_TAG or (data[offset] in _CONSTRUCTED_TAGS and not chunks)
    ):
        tag, length = data[offset : offset + 2]
        offset += 2
        if length >= 0x80:  # long form: the low 7 bits give the size of the length field
            start, offset = offset, offset + length - 0x80
            length = int.from_bytes(data[start:offset])
        if tag == _OCTET_STRING_TAG:
            chunks.append(data[offset : offset + length])
            offset += length
    return b"".join(chunks)
