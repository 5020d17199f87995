"""The command group, and the two commands that open the window."""

import os
import sys
from itertools import chain
from typing import Any

import click

from chaffinch_desktop.app.unhandled_errors import report_unhandled_errors
from chaffinch_desktop.cli import (
    accounts,
    contacts,
    diagnostics,
    digest,
    evaluate,
    files,
    inbox,
    insights,
    language,
    marking,
    messages,
    review_list,
    rules,
    senders,
    settings,
    status,
    syncing,
    training,
)
from chaffinch_desktop.cli.terminal import open_service, print_error
from chaffinch_engine.types.errors import ChaffinchError


class _RootGroup(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ChaffinchError as error:
            print_error(error)
        except BrokenPipeError:
            raise  # click exits silently, as `| head` expects
        except OSError as error:
            print_error(ChaffinchError.from_os_error(error))
        raise click.exceptions.Exit(1)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # `classify` may run once per message, so it must not import the other commands' modules.
        if cmd_name == "classify":
            return files.classify_files
        self._register_commands()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._register_commands()
        return super().list_commands(ctx)

    def _register_commands(self) -> None:
        for command in chain(*_list_commands_by_heading().values()):
            self.add_command(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, commands in _list_commands_by_heading().items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (f"{command.name:{width}}", command.get_short_help_str(200))
                        for command in commands
                    ]
                )


@click.group(
    "chaffinch",
    cls=_RootGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--background", is_flag=True, help="Start in the tray, without opening the window.")
@click.version_option(package_name="chaffinch", message="%(prog)s %(version)s")
@click.pass_context
def chaffinch(context: click.Context, background: bool) -> None:
    """A personal spam filter for any IMAP account. With no command, starts the tray app."""
    if context.invoked_subcommand is None:
        _require_display()
        with report_unhandled_errors():
            from chaffinch_desktop.app.main import run_app

            exit_code = run_app(open_service(), background=background)
        context.exit(exit_code)


@chaffinch.command("demo")
@click.pass_context
def start_demo(context: click.Context) -> None:
    """Try the app on a made-up mailbox. Your own data and keyring are not touched."""
    _require_display()
    with report_unhandled_errors():
        from chaffinch_desktop.demo.run import run_demo

        exit_code = run_demo()
    context.exit(exit_code)


def _require_display() -> None:
    """Raise if there is no display. Qt would abort with misleading advice to reinstall."""
    display_variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, display_variables)):
        raise ChaffinchError(
            "There is no screen to show a window on.",
            "Use `chaffinch watch` to filter without one; see `chaffinch --help`.",
        )


def _list_commands_by_heading() -> dict[str, tuple[click.Command, ...]]:
    return {
        "Running": (
            accounts.account_group,
            syncing.watch_accounts,
            syncing.sync_once,
            status.show_status,
            start_demo,
        ),
        "Your mail": (
            digest.show_digest,
            messages.list_messages,
            messages.show_message,
            review_list.list_review_items,
            messages.list_suspected_false_positives,
            messages.list_review_queue,
            inbox.inbox_group,
            marking.mark_messages,
            marking.undo_last_command,
            marking.answer_pending_relabel,
        ),
        "Senders": (senders.sender_group, contacts.contacts_group, rules.rule_group),
        "How it is doing": (
            insights.list_history,
            insights.show_statistics,
            insights.show_accuracy_estimate,
            diagnostics.show_diagnostics,
        ),
        "Settings": (
            settings.expect_message,
            settings.pause_filtering,
            settings.resume_filtering,
            settings.show_or_set_threshold,
            settings.show_or_set_setting,
            language.show_or_set_language,
        ),
        "Files": (
            files.train_from_files,
            files.classify_files,
            files.explain_file,
            evaluate.evaluate_corpus,
            training.create_backup,
            training.restore_backup,
            training.retrain_model,
        ),
    }
