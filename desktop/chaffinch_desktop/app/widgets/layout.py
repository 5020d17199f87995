"""Factories for layouts and container widgets."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

STRETCH = None
LayoutItem = QWidget | QLayout | None


def create_row(
    *items: LayoutItem, spacing: int = 8, margin: int = 0, stretched: LayoutItem = None
) -> QBoxLayout:
    return _create_box_layout(QBoxLayout.Direction.LeftToRight, items, spacing, margin, stretched)


def create_column(
    *items: LayoutItem, spacing: int = 10, margin: int = 0, stretched: LayoutItem = None
) -> QBoxLayout:
    return _create_box_layout(QBoxLayout.Direction.TopToBottom, items, spacing, margin, stretched)


def create_form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(8)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        field.setAccessibleName(name)
        label = QLabel(name)
        label.setBuddy(field)
        field.ensurePolished()
        label.setMinimumHeight(field.sizeHint().height())  # aligned with the field's text
        layout.addRow(label, field)
    return layout


def create_panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def create_card(*items: LayoutItem, stretched: LayoutItem = None) -> QFrame:
    return create_panel(create_column(*items, margin=14, stretched=stretched), "card")


def create_scroll_area(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    area.setWidget(create_panel(layout))
    return area


def update_tab_order(window: QWidget) -> None:
    """Reset the tab order to child order. Qt appends widgets added later to the end of it."""
    focusable_widgets = [
        widget
        for widget in window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is window
        and not widget.focusProxy()
    ]
    for first, second in pairwise(focusable_widgets):
        QWidget.setTabOrder(first, second)


def _create_box_layout(
    direction: QBoxLayout.Direction,
    items: tuple[LayoutItem, ...],
    spacing: int,
    margin: int,
    stretched: LayoutItem,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item, int(item is stretched))
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is stretched))
        else:
            box.addStretch(1)
    return box
