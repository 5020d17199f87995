import pytest

from chaffinch_engine.mail.hops import get_external_client


@pytest.mark.parametrize(
    ("client", "server", "is_external"),
    [
        ("mail.one.example ([192.0.2.1])", "mail.two.example", True),
        ("one.example.co.uk ([192.0.2.1])", "two.sample.co.uk", True),
        ("one.gob.mx ([192.0.2.1])", "two.gob.mx", True),
        ("[10.0.0.1] (unknown [192.0.2.1])", "mail.two.example", True),
        ("edge.one.example ([192.0.2.1])", "store.one.example", False),
        ("edge.one.example ([192.0.2.1])", "store.one.suite.example", False),
        ("store.one.suite.example ([192.0.2.1])", "edge.one.example", False),
        ("gateway.test ([10.0.0.1])", "mail.two.example", False),
    ],
)
def test_client_is_returned_only_for_hop_between_organizations(client, server, is_external):
    from_clause = get_external_client(f"from {client} by {server}; Mon, 2 Mar 2026")
    assert from_clause == (f"from {client}" if is_external else "")
