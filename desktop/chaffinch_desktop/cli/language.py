"""`language`."""

import click

from chaffinch_desktop.cli.output import json_option, print_result
from chaffinch_desktop.cli.terminal import open_service
from chaffinch_engine.types.translation import LANGUAGES, select_language

_SYSTEM = "system"


@click.command("language")
@click.argument("code", required=False, type=click.Choice([_SYSTEM, *LANGUAGES]))
@json_option
def show_or_set_language(code: str | None, as_json: bool) -> None:
    """Print or set the language of the window and the daily summary.

    Commands always print English.
    """
    settings = open_service().settings
    if code:
        settings.set_language("" if code == _SYSTEM else code)
    preference = settings.get().language
    language = select_language(preference)
    data = {"setting": preference or None, "language": language, "available": [*LANGUAGES]}
    print_result(as_json, data, preference or f"{_SYSTEM} ({language})")
