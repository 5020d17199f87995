"""`account add`, `account list`, `account set` and `account remove`."""

import sys
import threading
from dataclasses import replace
from typing import Any

import click

from chaffinch_desktop.cli.terminal import PATH_TYPE, open_service, print_line
from chaffinch_desktop.plain_text import sanitize_line, sanitize_text
from chaffinch_engine.service import Service
from chaffinch_engine.types.accounts import (
    Account,
    DiscoveryResult,
    DiscoverySource,
    OAuthClient,
    Security,
    Server,
)
from chaffinch_engine.types.errors import (
    ChaffinchError,
    JunkFolderUnknownError,
    UntrustedCertificateError,
)


@click.group("account")
def account_group() -> None:
    """Add, list, change and remove mail accounts."""


@account_group.command("add")
@click.argument("address")
@click.option("--host", help="The IMAP server. Found from the address if left out.")
@click.option("--port", type=click.IntRange(1, 65535), help="993 for tls, 143 for starttls.")
@click.option(
    "--security",
    type=click.Choice([security.value for security in Security], case_sensitive=False),
    help="[default: tls]",
)
@click.option("--user", help="The login name, if it is not the address.")
@click.option(
    "--ca-file",
    type=PATH_TYPE,
    metavar="FILE",
    help="Trust this authority in place of the system's.",
)
@click.option("--trust-certificate", metavar="SHA256", help="Trust this one certificate only.")
@click.option("--junk-folder", metavar="NAME", default="", help="If it is not found by itself.")
@click.option("--password-command", metavar="CMD", default="", help="Prints the password.")
@click.option("--oauth", type=click.Choice(["google", "microsoft"]), help="Sign in by browser.")
@click.option("--client-id", help="Your OAuth2 client's ID.")
@click.option("--client-secret", default="", help="Your OAuth2 client's secret (Google).")
@click.option("--watch-only", is_flag=True, help="Score new mail, but move none.")
def add_account(address: str, **options: Any) -> None:
    """Check the login, then save the account. The password goes to the system's keyring."""
    if options["oauth"] and options["password_command"]:
        raise click.UsageError("--oauth and --password-command exclude each other.")
    service, address = open_service(), address.strip()
    discovery = None if options["host"] else _discover_server(service, address)
    normalized_address = address.lower()
    matches = [
        saved for saved in service.accounts.get_all() if saved.address.lower() == normalized_address
    ]
    server = _create_server(discovery, options)
    user = options["user"] or (discovery.user if discovery else address)
    base_account = matches[0] if matches else Account(address, server, user)
    account = replace(
        base_account,
        server=server,
        user=user,
        password_command=options["password_command"],
        oauth=_select_oauth_client(service, discovery, options),
        junk_folder=options["junk_folder"] or base_account.junk_folder,
        watch_only=options["watch_only"] or base_account.watch_only,
    )
    _save_account(service, account, _obtain_secret(service, account, discovery))
    print_line(
        f"Added {address}. Start filtering with `chaffinch`, `chaffinch watch` or `chaffinch sync`."
    )


@account_group.command("list")
def list_accounts() -> None:
    """Print the accounts, one a line."""
    for account in open_service().accounts.get_all():
        server = account.server
        mode = ["watch-only"] if account.watch_only else []
        print_line(account.address, f"{server.host}:{server.port}", server.security, *mode)


@account_group.command("set")
@click.argument("address")
@click.option("--watch-only/--no-watch-only", default=None, help="Score new mail, but move none.")
@click.option("--junk-folder", metavar="NAME")
@click.option(
    "--watch", "watched_folders", multiple=True, metavar="NAME", help="Also filter new mail there."
)
@click.option(
    "--good", "ham_folders", multiple=True, metavar="NAME", help="Also learn good mail from there."
)
def set_account_options(
    address: str,
    watch_only: bool | None,
    junk_folder: str | None,
    watched_folders: tuple[str, ...],
    ham_folders: tuple[str, ...],
) -> None:
    """Change an account. Repeat --watch or --good to list folders; "" empties the list."""
    accounts = open_service().accounts
    if watch_only is None and junk_folder is None and not watched_folders and not ham_folders:
        raise click.UsageError("Give at least one option.")
    account = accounts.get(address)
    if watch_only is not None:
        account = replace(account, watch_only=watch_only)
    if junk_folder is not None:
        account = replace(account, junk_folder=junk_folder)
    if watched_folders:
        account = replace(account, watched_folders=tuple(filter(None, watched_folders)))
    if ham_folders:
        account = replace(account, ham_folders=tuple(filter(None, ham_folders)))
    accounts.update(account)


@account_group.command("remove")
@click.argument("address")
@click.option("--erase/--keep", default=None, help="What was learned from it.  [default: ask]")
def remove_account(address: str, erase: bool | None) -> None:
    """Forget an account and its password. Its mail is not touched."""
    accounts = open_service().accounts
    address = accounts.get(address).address
    if erase is None:
        erase = sys.stdin.isatty() and click.confirm("Also erase what was stored from its mail?")
    accounts.remove(address, erase)
    print_line(f"Removed {address}. What was learned from it is {'erased' if erase else 'kept'}.")


def _discover_server(service: Service, address: str) -> DiscoveryResult:
    if not (discovery := service.accounts.discover(address)):
        raise ChaffinchError(f"No server was found for {address}.", "Name it with --host.")
    server = discovery.server
    print_line(f"Server: {server.host}, port {server.port}, {server.security}")
    # DNS can be spoofed, so the user must confirm a discovered server before it gets a password.
    if discovery.source is not DiscoverySource.PRESET:
        click.confirm("Sign in there?", abort=True)
    return discovery


def _create_server(discovery: DiscoveryResult | None, options: dict[str, Any]) -> Server:
    server = discovery.server if discovery else Server(options["host"].strip())
    if options["security"] and (security := Security(options["security"])) is not server.security:
        server = replace(server, security=security, port=security.default_port)
    return replace(
        server,
        port=options["port"] or server.port,
        ca_file=str(options["ca_file"].absolute()) if options["ca_file"] else "",
        trusted_fingerprint=options["trust_certificate"] or "",
    )


def _select_oauth_client(
    service: Service, discovery: DiscoveryResult | None, options: dict[str, Any]
) -> OAuthClient | None:
    provider = options["oauth"]
    if not provider and discovery and (options["client_id"] or not discovery.accepts_password):
        provider = discovery.oauth_provider
    if not provider:
        return None
    if options["client_id"]:
        return OAuthClient(provider, options["client_id"], options["client_secret"])
    if client := service.accounts.get_oauth_client(provider):
        return client
    click.echo(sanitize_text(service.accounts.get_oauth_help(provider)))
    raise ChaffinchError("This sign-in needs a client ID.", "Give yours with --client-id.")


def _obtain_secret(
    service: Service, account: Account, discovery: DiscoveryResult | None
) -> str | None:
    if account.oauth:
        return service.accounts.sign_in_with_browser(
            account.oauth, account.address, _open_browser, threading.Event()
        )
    if account.password_command:
        return None
    if discovery and discovery.password_help:
        click.echo(sanitize_text(discovery.password_help))
    if sys.stdin.isatty():
        return str(click.prompt(sanitize_line(f"Password for {account.user}"), hide_input=True))
    if password := sys.stdin.readline().rstrip("\r\n"):
        return password
    raise ChaffinchError(
        "No password was given.", "Run this in a terminal, or use --password-command."
    )


def _open_browser(url: str) -> None:
    print_line(f"Sign in with your browser. If it does not open, go to {url}")
    click.launch(url)


def _save_account(service: Service, account: Account, secret: str | None) -> None:
    try:
        service.accounts.add(account, secret)
    except UntrustedCertificateError as error:
        if not error.fingerprint:
            raise
        raise ChaffinchError(
            error.cause,
            "Check the server's name. If the server is your own, add --ca-file FILE or "
            f"--trust-certificate {error.fingerprint}",
        ) from error
    except JunkFolderUnknownError as error:
        if not error.folders:
            raise
        if not sys.stdin.isatty():
            hint = f"Create one, or give --junk-folder with one of: {', '.join(error.folders)}"
            raise ChaffinchError(error.cause, hint) from error
        print_line(error.cause)
        for position, name in enumerate(error.folders, 1):
            print_line(f"{position:4}  {name}")
        selection = click.prompt("Which is for spam?", type=click.IntRange(1, len(error.folders)))
        service.accounts.add(replace(account, junk_folder=error.folders[selection - 1]), secret)
