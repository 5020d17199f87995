"""Generate the screenshots in docs/images from the demo's sample mail.

    python -m tests.desktop.app.screenshots [OUTPUT_DIRECTORY]

Requires the test dependencies, ImageMagick and optipng. Uses the font Inter if it is installed.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from chaffinch_desktop.app.main import configure_application
from chaffinch_desktop.app.shell import Shell
from chaffinch_desktop.demo import mail_delivery
from chaffinch_desktop.demo.run import open_demo_service
from chaffinch_engine.service import Service
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from tests.desktop.app.driver import AppDriver, run_event_loop
from tests.support.desktop import Desktop

OUTPUT_DIRECTORY = Path(
    sys.argv[1] if sys.argv[1:] else Path(__file__).parents[3] / "docs" / "images"
)


def save_screenshot(user, name):
    user.wait_for_backend()
    if focused := QApplication.focusWidget():
        focused.clearFocus()
    run_event_loop(300)
    path = str(OUTPUT_DIRECTORY / f"{name}.png")
    user.active_window.grab().save(path)
    subprocess.run(["mogrify", "-strip", "+dither", "-colors", "255", path], check=True)
    subprocess.run(["optipng", "-quiet", path], check=True)


def capture_wizard(user):
    user.wait_for_text("Welcome")
    user.active_window.resize(user.active_window.minimumSize())
    save_screenshot(user, "wizard")
    user.click_button("Cancel")


def capture_pages(user):
    # This is the last message that the demo delivers in its first minute.
    user.wait_for_row("Messages", "OVERDUE invoice", "Moved to Junk")
    user.wait_until_watching()
    user.click_button("Not now")
    user.click_button("Dismiss")
    user.active_window.resize(1100, 780)
    user.select_row("Messages", "Are you at your desk")
    user.wait_for_backend()
    user.find_widget("Messages").verticalScrollBar().setValue(
        user.wait_for_row("Messages", "New bank details")
    )
    save_screenshot(user, "window")

    user.active_window.resize(1100, 500)
    user.open_page("Senders")
    user.select_row("Newsletters", "The Hedgerow Letter")
    user.click_button("Keep")
    user.click_button("Dismiss")
    user.select_row("Newsletters", "Copper Kettle")
    save_screenshot(user, "senders")

    user.active_window.resize(1100, 680)
    user.open_page("To check")
    user.select_row("Mail to check", "Estuary Ferries")
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    save_screenshot(user, "to-check")


def main():
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    delivery_count = len(DEFAULT_TIMING.demo_initial_intervals_seconds)
    timing = Timing(demo_initial_intervals_seconds=(3.0,) + (0.1,) * (delivery_count - 1))
    mail_delivery.STEADY_INTERVAL_SECONDS = 3600.0
    with Desktop() as desktop, tempfile.TemporaryDirectory() as data_directory:
        os.environ |= desktop.environment
        app = QApplication(sys.argv[:1])
        app.setFont(QFont("Inter", 10))
        QLocale.setDefault(QLocale("en_GB"))
        configure_application(app)
        with closing(Shell(Service(Path(data_directory)))) as shell:
            shell.start()
            run_event_loop(0)
            capture_wizard(AppDriver(shell))
        with open_demo_service(timing) as service, closing(Shell(service, demo=True)) as shell:
            shell.start()
            user = AppDriver(shell)
            user.wait_until_watching()
            capture_pages(user)
        app.shutdown()  # before the X server exits


if __name__ == "__main__":
    main()
