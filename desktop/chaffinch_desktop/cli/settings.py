"""`threshold`, `setting`, `pause`, `resume` and `expect`."""

import click

from chaffinch_desktop.cli.output import (
    format_iso_time,
    format_short_time,
    json_option,
    print_result,
    print_table,
    sanitize_argument,
)
from chaffinch_desktop.cli.parameters import parse_threshold
from chaffinch_desktop.cli.terminal import open_service


@click.command("threshold")
@click.argument("words", metavar="[P]", nargs=-1)  # the shell splits "95 %"
@click.option(
    "--account",
    "address",
    metavar="ADDRESS",
    type=sanitize_argument,
    help="This account's threshold, in place of the shared one.",
)
@click.option("--shared", is_flag=True, help="The account follows the shared threshold again.")
@json_option
def show_or_set_threshold(
    words: tuple[str, ...], address: str | None, shared: bool, as_json: bool
) -> None:
    """Print or set the probability at or above which mail is moved to Junk.

    P is a number such as 95% or 0.95, or aggressive (80%), balanced (90%) or cautious (99%).
    """
    if shared and (words or address is None):
        raise click.UsageError("--shared needs --account ADDRESS, and takes no threshold.")
    threshold = parse_threshold(" ".join(words)) if words else None
    service = open_service()
    if address is None:
        if threshold is not None:
            service.settings.update(threshold=threshold)
    else:
        address = service.accounts.get(address).address
        if words or shared:
            service.accounts.set_threshold_override(address, threshold)
    effective_threshold = service.accounts.get_threshold(address or "")
    data = {
        "threshold": effective_threshold,
        "account": address,
        "shared": service.settings.get().threshold,
        "own": service.accounts.get_threshold_overrides(),
    }
    print_result(as_json, data, repr(effective_threshold))


@click.command("pause")
def pause_filtering() -> None:
    """Stop moving mail. Chaffinch keeps learning."""
    open_service().settings.update(paused=True)


@click.command("resume")
def resume_filtering() -> None:
    """Move spam again, also unread spam that came during the pause."""
    open_service().settings.update(paused=False)


@click.command("setting")
@click.argument("name", required=False, type=click.Choice(["starter", "bring-back", "digest"]))
@click.argument("is_on", metavar="[on|off]", required=False, type=click.BOOL)
@json_option
def show_or_set_setting(name: str | None, is_on: bool | None, as_json: bool) -> None:
    """Print the settings, or turn one on or off.

    \b
    starter     Judge with the bundled knowledge of spam, besides your own mail
    bring-back  Take mail out of Junk when its sender is proven and known to you
    digest      Write a daily summary into each account's Inbox
    """
    settings = open_service().settings
    if is_on is not None:
        if name == "starter":
            settings.update(use_pretrained=is_on)
        elif name == "bring-back":
            settings.update(auto_restore=is_on)
        elif name == "digest":
            settings.update(daily_digest=is_on)
    current = settings.get()
    values = {
        "starter": current.use_pretrained,
        "bring-back": current.auto_restore,
        "digest": current.daily_digest,
    }
    if name:
        values = {name: values[name]}
    print_table(as_json, values, [(key, "on" if value else "off") for key, value in values.items()])


@click.command("expect")
@click.argument("action", default="start", type=click.Choice(["start", "stop", "show"]))
@click.option("--minutes", metavar="N", type=int, help="For so long, in place of an hour.")
@json_option
def expect_message(action: str, minutes: int | None, as_json: bool) -> None:
    """Say that you are expecting a message.

    For an hour nothing is junked by its score, and what arrives in Junk is announced.
    """
    settings = open_service().settings
    if action == "start":
        settings.expect_message(settings.default_expect_minutes if minutes is None else minutes)
    elif minutes is not None:
        raise click.UsageError("--minutes goes only with start.")
    elif action == "stop":
        settings.stop_expecting()
    until = settings.get_expecting_until()
    line = format_expecting_line(until) if until else "No message is expected."
    print_result(as_json, {"expecting_until": format_iso_time(until)}, line)


def format_expecting_line(until: float) -> str:
    return f"Expecting a message: until {format_short_time(until)} nothing is junked by its score."
