"""The Help menu, and the diagnostic report in the window and on the command line."""

import json
import re
import tomllib
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from chaffinch_desktop.app.help.guide import ManualView
from chaffinch_desktop.app.help.menu import HelpMenu
from chaffinch_engine.types.rules import Condition, Effect, Rule
from tests.support.app import run_chaffinch
from tests.support.mail import compose_message

ROOT = Path(__file__).parents[3]
MARKER = "zqprivate"


def test_guide_opens_offline_and_every_link_and_image_resolves(app_launcher):
    user = app_launcher()
    user.click_button("Cancel")
    user.press_keys("F1")
    view = user.active_window.findChild(ManualView)
    assert view.isVisible()
    assert view.toPlainText().startswith("User guide")

    for page in (ROOT / "docs").glob("*.md"):
        for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text()):
            url = QUrl(page.name + link if link.startswith("#") else link)
            if link.endswith(".png"):
                image = view.document().resource(QTextDocument.ResourceType.ImageResource, url)
                assert 0 < image.width() <= view.viewport().width(), link
                continue
            view.anchorClicked.emit(url)
            first_line = (ROOT / "docs" / url.path()).read_text().partition("\n")[0]
            assert view.toPlainText().lstrip("# ").startswith(first_line.lstrip("# ")), link
            assert not url.fragment() or f'name="{url.fragment()}"' in view.toHtml(), link
            view.go_back()
    assert view.toPlainText().startswith("User guide")
    view.find_next("privacy")
    assert view.textCursor().selectedText().lower() == "privacy"
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    assert wheel["targets"]["wheel"]["force-include"]["docs"] == "chaffinch_resources/docs"

    view.window().close()
    user.click_menu_item(user.active_window.findChild(HelpMenu), "About Chaffinch")
    user.wait_for_text(f"Version {version('chaffinch')}")


def test_diagnostic_report_contains_nothing_personal(app_launcher, mailbox, monkeypatch, tmp_path):
    monkeypatch.setenv("CHAFFINCH_HOME", str(tmp_path / MARKER))
    monkeypatch.setattr("platform.release", lambda: f"6.1.0-{MARKER}")
    mailbox.client.create_folder(MARKER)
    mailbox.deliver(compose_message(MARKER, MARKER, f"{MARKER} <{MARKER}@{MARKER}.example>"))
    user = app_launcher(replace(mailbox.account, watched_folders=(MARKER,)))
    user.wait_for_row("Messages", MARKER)
    user.service.rules.add(Rule(Condition.SUBJECT_CONTAINS, MARKER, Effect.ALLOW))
    # Saved directly, because `add` requires a login. Its folders do not exist and its login fails.
    user.service._store.accounts.save(
        replace(
            mailbox.account,
            address=f"{MARKER}@{MARKER}.example",
            user=MARKER,
            password_command=f"echo {MARKER}",
            junk_folder=MARKER,
            ham_folders=(f"{MARKER}2",),
        )
    )
    user.wait_for_condition(
        lambda: any(MARKER in str(account.error) for account in user.service.get_status().accounts)
    )
    user.click_menu_item(user.active_window.findChild(HelpMenu), "Copy diagnostic report")
    user.wait_for_text("The report is copied")
    copied_text = QApplication.clipboard().text()
    printed_json = run_chaffinch("diagnostics", "--json").stdout

    assert "system.os_release: 6.1.0\n" in copied_text
    assert "accounts.2.error: SignInRejectedError" in copied_text
    report = json.loads(printed_json)
    assert (report["version"], report["filter"]["rule_count"]) == (version("chaffinch"), 1)
    assert [account["provider"] for account in report["accounts"]] == ["other", "other"]
    server = mailbox.account.server
    for private in (MARKER, "@", "/", server.host, str(server.port), mailbox.password):
        assert private not in copied_text + printed_json
