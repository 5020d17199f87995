"""Keyboard, screen readers, small screens, themes and translation."""

from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QApplication, QRadioButton

from chaffinch_desktop.app import formatting, theme
from chaffinch_desktop.app.widgets.fitting import MIN_WINDOW_SIZE
from tests.desktop.app.driver import TABS_BY_PAGE


def test_all_controls_are_named_and_tab_reachable(user):
    window = user.active_window
    window.resize(*MIN_WINDOW_SIZE)
    user.select_row("Messages", "In Junk")
    assert user.get_row_texts("Pages") == list(TABS_BY_PAGE)

    def get_tab_stop(widget):
        """Radio buttons share one tab stop, within which the arrow keys move."""
        return widget.parent() if isinstance(widget, QRadioButton) else widget

    def check_page(page):
        user.wait_for_text("Watching")
        user.wait_until_text_absent("Looking through your mail")
        user.wait_for_backend()
        controls = {
            widget
            for widget in user.find_visible_widgets()
            if widget.isEnabled()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not widget.focusProxy()
        }
        reached = set()
        for _ in controls:
            user.press_keys("Tab")
            reached.add(QApplication.focusWidget())
        assert controls, page
        assert {*map(get_tab_stop, reached)} == {*map(get_tab_stop, controls)}, page
        for widget in controls:
            accessible_name = QAccessible.queryAccessibleInterface(widget).text(
                QAccessible.Text.Name
            )
            assert accessible_name or widget.accessibleName(), (page, widget)

    user.open_all_pages(check_page)


def test_enter_clicks_focused_button_instead_of_default_button(app_launcher):
    user = app_launcher()
    for keys in ("Return", "Enter"):
        user.find_button("Cancel").setFocus()
        user.press_keys(keys)
        user.wait_until_text_absent("Welcome to Chaffinch")
        user.find_button("Add an account…").setFocus()
        user.press_keys(keys)
        user.wait_for_text("Welcome to Chaffinch")


def test_theme_follows_system_colour_scheme(app_launcher, prepared_app):
    user = app_launcher()
    user.click_button("Cancel")
    for scheme, colours in ((Qt.ColorScheme.Dark, theme.DARK), (Qt.ColorScheme.Light, theme.LIGHT)):
        prepared_app.styleHints().colorSchemeChanged.emit(scheme)
        image = user.active_window.grab().toImage()
        assert image.pixelColor(2, image.height() - 2) == QColor(colours.sidebar)
        assert image.pixelColor(image.rect().bottomRight()) == QColor(colours.window)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_contrast_meets_wcag_aa(colours):
    def compute_luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    backgrounds = [colours.window, colours.surface, colours.sidebar]
    backgrounds += [colours.accent_tint, colours.spam_tint, colours.unsure_tint]
    pairs = [
        *product([colours.text, colours.muted, colours.accent], backgrounds),
        (colours.spam, colours.spam_tint),
        (colours.ham, colours.ham_tint),
        (colours.unsure, colours.unsure_tint),
        (colours.on_accent, colours.accent),
    ]
    for pair in pairs:
        darker, lighter = sorted(map(compute_luminance, pair))
        assert lighter / darker >= 4.5, pair


@pytest.mark.parametrize(
    ("probability", "expected_text"), [(0.8999, "89%"), (0.9, "90%"), (0.29, "29%"), (1.0, "99.9%")]
)
def test_score_is_never_rounded_up(prepared_app, probability, expected_text):
    assert formatting.format_score(probability) == expected_text
