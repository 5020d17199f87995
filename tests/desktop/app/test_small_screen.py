"""Every page and dialog fits 1280x800 at 150 %, with text 35 % longer than in English."""

from itertools import chain

import pytest
from PySide6.QtCore import QSize, QTranslator
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QDialog,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSplitter,
    QTabBar,
    QTableView,
    QWidget,
)

from chaffinch_desktop.app.help.menu import HelpMenu
from chaffinch_desktop.app.navigation import Section
from chaffinch_desktop.app.widgets import fitting
from tests.desktop.app.driver import run_event_loop
from tests.support.mail import make_ham, make_near_duplicate, make_spam

# 853x533, less the task bar (48) and the title bar (31) of Windows 11.
AVAILABLE_SIZE = QSize(853, 454)


def lengthen_text(text):
    return text + (" entfernen" * 99)[: round(len(text) * 0.35)].rstrip()


class LengtheningTranslator(QTranslator):
    def isEmpty(self):
        return False

    def translate(self, context, source, disambiguation=None, count=-1):
        is_qt_text = context.startswith("Q")
        return source if is_qt_text else lengthen_text(source)


@pytest.fixture
def small_screen(prepared_app, monkeypatch):
    monkeypatch.setattr(fitting, "get_available_size", lambda _: AVAILABLE_SIZE)
    translator = LengtheningTranslator()
    prepared_app.installTranslator(translator)
    yield
    prepared_app.removeTranslator(translator)


def find_overflows(user, window):
    """Describe what is cut off in `window`. Only a long form may scroll, and only vertically."""
    user.wait_for_backend()
    run_event_loop(20)
    widgets = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    size = window.size().expandedTo(window.layout().minimumSize())
    if size.boundedTo(AVAILABLE_SIZE) != size or size != window.size():
        yield f"the window needs {size}"
    for widget in widgets:
        if isinstance(widget, QScrollArea) and (excess := widget.horizontalScrollBar().maximum()):
            yield f"the content is {excess} px too wide"
        is_control = isinstance(widget, QPushButton | QCheckBox | QRadioButton | QTabBar)
        if is_control and widget.width() < widget.sizeHint().width():
            yield f"{widget.accessibleName() or widget.text()} is cut off"
        if isinstance(widget, QSplitter) and widget.visibleRegion().boundingRect() != widget.rect():
            yield "the list and the reading pane need scrolling"


def visit_wizard_steps(user, mailbox):
    """Complete the wizard, and yield a name at each step."""

    def click_button(text):
        user.click_button(lengthen_text(text))

    def type_text(name, text):
        user.type_text(lengthen_text(name), text)

    yield "welcome"
    type_text("Your email address", "chaffinch.fiction@outlook.com")
    click_button("Continue")
    yield "sign-in instructions"
    click_button("Back")
    type_text("Your email address", mailbox.account.address)
    click_button("Continue")
    type_text("Incoming server", mailbox.account.server.host)
    type_text("Port", mailbox.account.server.port)
    type_text("Password", mailbox.password)
    yield "server"
    click_button("Sign in")
    user.find_button(lengthen_text("Start learning"))
    yield "folders"
    click_button("Start learning")
    user.find_button(lengthen_text("Finish"))
    yield "result"
    for check_box in user.find_visible_widgets(QCheckBox):
        assert check_box.visibleRegion().boundingRect() == check_box.rect()
    click_button("Finish")
    user.wait_until_watching()


def visit_pages(user):
    """Open each tab of each page with a row selected, and then its dialogs."""
    window = user.shell.window
    pages = window.sidebar.page_list
    for page_index in range(pages.count()):
        pages.setCurrentRow(page_index)
        tab_bar = window.page.findChild(QTabBar)
        for tab_index in range(tab_bar.count() if tab_bar else 1):
            if tab_bar:
                tab_bar.setCurrentIndex(tab_index)
            user.wait_for_backend()
            for table in user.find_visible_widgets(QTableView):
                table.take_focus()
            for button in user.find_visible_widgets(QAbstractButton):
                if button.text() == lengthen_text("Advanced"):
                    button.click()
            yield f"{pages.currentItem().text()} {tab_index}"
            yield from visit_dialogs(user)


def visit_dialogs(user):
    """By convention, the text of a button that opens a dialog has an ellipsis."""
    for button in user.find_visible_widgets(QAbstractButton):
        if "…" in (text := button.text()) and button.isEnabled():
            button.click()
            user.wait_for_backend()
            if dialog := QApplication.activeModalWidget():
                if not dialog.inherits("QFileDialog"):  # a desktop shows its own
                    yield text
                dialog.reject()
                run_event_loop(0)


def test_wizard_pages_and_dialogs_fit(
    small_screen, secret_service, app_launcher, populated_mailbox, new_mailbox, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", populated_mailbox.account.server.ca_file)
    for n in range(3):
        populated_mailbox.deliver(make_near_duplicate(make_spam(0), n))
        populated_mailbox.deliver(make_ham(100 + n), "Junk")
    user = app_launcher()
    window = user.shell.window
    overflows = {
        name: [*find_overflows(user, user.active_window)]
        for name in chain(visit_wizard_steps(user, populated_mailbox), visit_pages(user))
    }

    window.sidebar.select_section(Section.REVIEW)
    for action in window.findChild(HelpMenu).actions():
        action.trigger()
        user.wait_for_backend()
        for dialog in filter(QDialog.isVisible, window.findChildren(QDialog)):
            overflows[action.text()] = [*find_overflows(user, dialog)]
            dialog.reject()
    overflows["page above a notice"] = [*find_overflows(user, window)]
    user.service.accounts.add(new_mailbox().account)
    window.sidebar.select_section(Section.MESSAGES)
    user.find_widget(lengthen_text("Account"))
    overflows["two accounts"] = [*find_overflows(user, window)]
    assert {lengthen_text("Similar messages…"), lengthen_text("User guide")} <= overflows.keys()
    assert not any(overflows.values()), str(overflows)
