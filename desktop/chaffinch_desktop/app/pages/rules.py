"""The page that edits the user's rules and shows the learned weight of each hint rule."""

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail.marker import MessageMarker
from chaffinch_desktop.app.pages.page import Page
from chaffinch_desktop.app.resources import localize
from chaffinch_desktop.app.widgets.controls import (
    EmptyHint,
    ValueComboBox,
    create_action,
    create_action_button,
    create_button,
    create_table,
    fill_table,
)
from chaffinch_desktop.app.widgets.disclosure import Disclosure
from chaffinch_desktop.app.widgets.layout import create_card, create_column, create_row
from chaffinch_desktop.app.widgets.notice import Notice
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.rules import Condition, Effect, Rule

_MIN_DISPLAYED_WEIGHT = 0.05


class RulesPage(Page):
    def __init__(self, backend: Backend, marker: MessageMarker) -> None:
        super().__init__(backend, marker)
        self._rules: list[Rule] = []
        self._weights: dict[str, float] | None = None
        self._effect_texts = {
            Effect.ALLOW: self.tr("Always allow"),
            Effect.BLOCK: self.tr("Always block"),
            Effect.WEIGH: self.tr("Take as a hint"),
        }
        # (option text, example value, template of the table cell)
        self._condition_texts = {
            Condition.SENDER_IS: (
                self.tr("If the sender is"),
                "name@example.com",
                self.tr("The sender is “{0}”"),
            ),
            Condition.DOMAIN_IS: (
                self.tr("If the part after the @ is"),
                "example.com",
                self.tr("The part after the @ is “{0}”"),
            ),
            Condition.LIST_IS: (
                self.tr("If the mailing list is"),
                "news.example.com",
                self.tr("The mailing list is “{0}”"),
            ),
            Condition.SUBJECT_CONTAINS: (
                self.tr("If the subject contains"),
                self.tr("some words"),
                self.tr("The subject contains “{0}”"),
            ),
            Condition.TEXT_CONTAINS: (
                self.tr("If the text contains"),
                self.tr("some words"),
                self.tr("The text contains “{0}”"),
            ),
            Condition.SUBJECT_LONGER_THAN: (
                self.tr("If the subject is longer than"),
                self.tr("a number of letters"),
                self.tr("The subject is longer than {0} letters"),
            ),
        }
        self._effect_combo_box = ValueComboBox(
            self.tr("What to do"), [(text, effect) for effect, text in self._effect_texts.items()]
        )
        self._condition_combo_box = ValueComboBox(
            self.tr("When"),
            [(text, condition) for condition, (text, *_) in self._condition_texts.items()],
        )
        self._condition_combo_box.currentIndexChanged.connect(self._show_example)
        self._value_field = QLineEdit()
        self._value_field.setAccessibleName(self.tr("What to look for"))
        self._value_field.returnPressed.connect(self._add_rule)
        self._error_notice = Notice()
        self._table = create_table(
            self.tr("Rules"),
            self.tr("What to do"),
            self.tr("When"),
            self.tr("Effect"),
            stretch_column=1,
        )
        EmptyHint(self._table, self.tr("No rules yet. You can add one above."))
        self._table.itemSelectionChanged.connect(self._show_selection)
        self._remove_action = create_action(
            self, self.tr("Remove rule"), self._remove_selected, "Del"
        )
        self._remove_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._table.addAction(self._remove_action)

        self._hint_table = create_table(
            self.tr("Built-in hints"), self.tr("Built-in hint"), self.tr("Effect")
        )
        EmptyHint(self._hint_table, self.tr("Chaffinch has not learned from your mail yet."))
        for table in (self._table, self._hint_table):
            table.setMinimumHeight(self.fontMetrics().height() * 7)
        self._table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

        add = create_button(self.tr("Add"), self._add_rule, "primary")
        new_rule = create_row(
            self._effect_combo_box,
            self._condition_combo_box,
            self._value_field,
            add,
            stretched=self._value_field,
        )
        explanation = Label(
            self.tr(
                "A hint decides nothing alone: Chaffinch learns from your mail how much it counts."
            ),
            "muted",
        )
        purpose = self.tr(
            "For mail that you always want, or never. Where two rules disagree, allowing wins."
        )
        self.set_content(
            Label(purpose, "muted"),
            create_card(create_column(new_rule, self._error_notice)),
            self._table,
            create_row(
                explanation, create_action_button(self._remove_action), stretched=explanation
            ),
            Disclosure(self._hint_table),
            stretched=self._table,
            is_scrollable=True,
        )
        self._show_example()
        self._show_selection()

    def refresh(self) -> None:
        rules = self.service.rules
        self.backend.submit_read(
            self, lambda: (rules.get_all(), rules.get_weights()), self._show_rules
        )

    def _show_rules(self, result: tuple[list[Rule], dict[str, float]]) -> None:
        if result == (self._rules, self._weights):
            return
        selected = self._get_selected_rule()
        self._table.clearSelection()
        self._rules, self._weights = rules, weights = result
        user_rule_names = {str(rule) for rule in rules}
        rows = [
            (
                self._effect_texts[rule.effect],
                self._format_condition(rule),
                self._format_rule_weight(rule, weights),
            )
            for rule in rules
        ]
        hint_rows = [
            (localize(name), self._format_weight(weight))
            for name, weight in sorted(weights.items(), key=lambda pair: -abs(pair[1]))
            if name not in user_rule_names
        ]
        fill_table(self._table, rows)
        fill_table(self._hint_table, hint_rows)
        if selected in rules:
            self._table.setCurrentIndex(self._table.model().index(rules.index(selected), 0))

    def _format_condition(self, rule: Rule) -> str:
        return self._condition_texts[rule.condition][2].format(rule.value)

    def _format_rule_weight(self, rule: Rule, weights: dict[str, float]) -> str:
        if rule.effect is not Effect.WEIGH:
            return self.tr("Decides by itself")
        return self._format_weight(weights.get(str(rule), 0))

    def _format_weight(self, weight: float) -> str:
        if abs(weight) < _MIN_DISPLAYED_WEIGHT:
            return self.tr("None so far")
        template = (
            self.tr("Suggests spam ({0})") if weight > 0 else self.tr("Suggests good mail ({0})")
        )
        return template.format(QLocale().toString(abs(weight), "f", 1))

    def _show_example(self) -> None:
        self._value_field.setPlaceholderText(
            self._condition_texts[self._condition_combo_box.get_value()][1]
        )

    def _get_selected_rule(self) -> Rule | None:
        rows = self._table.selectionModel().selectedRows()
        return self._rules[rows[0].row()] if rows else None

    def _show_selection(self) -> None:
        self._remove_action.setEnabled(self._get_selected_rule() is not None)

    def _add_rule(self) -> None:
        rule = Rule(
            self._condition_combo_box.get_value(),
            self._value_field.text().strip(),
            self._effect_combo_box.get_value(),
        )
        rules = self.service.rules
        self.backend.submit_write(
            self, lambda: rules.add(rule), self._on_rule_added, self._error_notice.show_error
        )

    def _on_rule_added(self, _: object) -> None:
        self._value_field.clear()
        self._error_notice.hide()
        self.refresh()

    def _remove_selected(self) -> None:
        if rule := self._get_selected_rule():
            rules = self.service.rules
            self.backend.submit_write(self, lambda: rules.remove(rule), lambda _: self.refresh())
