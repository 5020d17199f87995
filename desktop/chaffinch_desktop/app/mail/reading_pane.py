"""The reading pane: a message as sanitized text, beside the explanation of its verdict."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QFrame

from chaffinch_desktop.app import formatting
from chaffinch_desktop.app.backend import Backend
from chaffinch_desktop.app.mail import reasons
from chaffinch_desktop.app.resources import localize
from chaffinch_desktop.app.theme import get_colours
from chaffinch_desktop.app.widgets.document import Document, TextSpan, create_text_format
from chaffinch_desktop.app.widgets.layout import create_row
from chaffinch_desktop.plain_text import sanitize_line, sanitize_text
from chaffinch_engine.types.classification import FeatureContribution, FeatureType, TopContributions
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageDetail

_MAX_TEXT_LENGTH = 10_000
_MAX_LINE_LENGTH = 400
_MAX_SUBJECT_LENGTH = 200
_MAX_LINK_COUNT = 40
_MAX_OTHER_CONTRIBUTIONS = 3
_WORD_CATEGORIES = (FeatureType.WORD, FeatureType.SUBJECT)
# Scripts below U+0E00 separate words with spaces. For the others, `\b` finds no boundary.
_FIRST_UNSPACED_CHARACTER = "\u0e00"


def _create_highlight_format(
    contribution: FeatureContribution, base_format: QTextCharFormat
) -> QTextCharFormat:
    """Return the highlight format. Spam and ham also differ in underline, for colour blindness."""
    text_format, underline = QTextCharFormat(base_format), QTextCharFormat.UnderlineStyle
    foreground, background = get_colours().get_verdict_colours(
        Verdict.SPAM if contribution.weight > 0 else Verdict.HAM
    )
    text_format.setBackground(QColor(background))
    text_format.setUnderlineColor(QColor(foreground))
    text_format.setUnderlineStyle(
        underline.WaveUnderline if contribution.weight > 0 else underline.DotLine
    )
    return text_format


def _select_evidence(detail: MessageDetail) -> TopContributions:
    """Return the evidence to show.

    It is empty if the user's label or rule decided, and has only policy contributions if a
    relationship or a warning did.
    """
    row = detail.row
    if not detail.explanation or row.verdict_source.is_absolute:
        return TopContributions()
    evidence, verdict = detail.explanation.contributions, row.verdict
    if not row.verdict_source.is_score or formatting.is_unsure_with_warning(row):
        return TopContributions(
            tuple(
                contribution
                for contribution in evidence.for_spam
                if contribution.feature_type is FeatureType.POLICY
            ),
            tuple(
                contribution
                for contribution in evidence.for_ham
                if contribution.feature_type is FeatureType.POLICY
            ),
        )
    # Omit words that oppose a clear verdict: every text has a few, and they explain nothing.
    return TopContributions(
        tuple(
            contribution
            for contribution in evidence.for_spam
            if verdict is not Verdict.HAM or contribution.feature_type not in _WORD_CATEGORIES
        ),
        tuple(
            contribution
            for contribution in evidence.for_ham
            if verdict is not Verdict.SPAM or contribution.feature_type not in _WORD_CATEGORIES
        ),
    )


def _get_word_contributions(detail: MessageDetail) -> list[FeatureContribution]:
    """Return the word contributions, longest text first."""
    evidence = _select_evidence(detail)
    contributions = evidence.for_spam + evidence.for_ham
    words = [
        contribution
        for contribution in contributions
        if contribution.feature_type in _WORD_CATEGORIES and contribution.text.strip()
    ]
    return sorted(words, key=lambda contribution: -len(contribution.text))


def _create_word_pattern(contribution: FeatureContribution) -> str:
    words = contribution.text.split()
    start, end = (
        r"\b" if character.isalnum() and character < _FIRST_UNSPACED_CHARACTER else ""
        for character in (words[0][0], words[-1][-1])
    )
    return "(" + start + r"\W+".join(map(re.escape, words)) + end + ")"


def _highlight_words(
    text: str, contributions: list[FeatureContribution], base_format: QTextCharFormat
) -> Iterator[TextSpan]:
    end = 0
    if contributions:
        for match in re.finditer(
            "|".join(map(_create_word_pattern, contributions)), text, re.IGNORECASE
        ):
            yield text[end : match.start()], base_format
            yield (
                match[0],
                _create_highlight_format(contributions[(match.lastindex or 1) - 1], base_format),
            )
            end = match.end()
    yield text[end:], base_format


def _truncate_line(text: str, max_length: int = _MAX_LINE_LENGTH) -> str:
    text = localize(text)
    return sanitize_line(text if len(text) <= max_length else text[:max_length] + "…")


class MessagePreview(Document):
    detail: MessageDetail | None = None
    placeholder = ""

    def write_content(self) -> None:
        muted, plain, detail = (
            create_text_format(get_colours().muted),
            create_text_format(),
            self.detail,
        )
        if detail is None:
            self.add_paragraph((self.placeholder, muted))
            return
        message = detail.row
        words = _get_word_contributions(detail)
        subject = _truncate_line(formatting.format_subject(message), _MAX_SUBJECT_LENGTH)
        self.add_paragraph(*_highlight_words(subject, words, self.create_heading_format()))
        self.add_paragraph((_truncate_line(formatting.format_full_sender(message)), muted))
        if message.warning:
            self.add_callout(
                _truncate_line(formatting.format_warning(message.warning)),
                *get_colours().get_verdict_colours(Verdict.SPAM),
            )
        metadata = (formatting.format_full_time(message.received), message.address)
        self.add_paragraph((_truncate_line(" · ".join(filter(None, metadata))), muted))
        text = re.sub(r"\n\s*\n", "\n\n", sanitize_text(detail.text[:_MAX_TEXT_LENGTH])).strip()
        if text:
            # U+2028 keeps the text in one paragraph, so that the top margin is not repeated.
            self.add_paragraph(
                *_highlight_words(text.replace("\n", "\u2028"), words, plain), top_margin=12
            )
        else:
            self.add_paragraph((self._get_missing_text_placeholder(detail), muted), top_margin=12)
        if len(detail.text) > _MAX_TEXT_LENGTH:
            self.add_paragraph((self.tr("Your mail program shows the rest."), muted), top_margin=12)
        if detail.links:
            self.add_paragraph(
                (self.tr("Where its links really lead"), create_text_format(bold=True)),
                top_margin=12,
            )
        for link_text, target in detail.links[:_MAX_LINK_COUNT]:
            caption = (
                f"“{_truncate_line(link_text)}” → "
                if link_text.strip() and link_text != target
                else ""
            )
            self.add_paragraph((caption, muted), (_truncate_line(target), plain))
        if detail.attachments:
            self.add_paragraph(
                (self.tr("Attachments"), create_text_format(bold=True)), top_margin=12
            )
        for name in detail.attachments:
            self.add_paragraph((_truncate_line(name), plain))

    def _get_missing_text_placeholder(self, detail: MessageDetail) -> str:
        if detail.explanation is None:
            return self.tr("This message is too old for Chaffinch to have kept its text.")
        return self.tr("There is no text to show.")


class ExplanationView(Document):
    detail: MessageDetail | None = None
    sentences: Sequence[str] = ()

    def write_content(self) -> None:
        if self.detail is None:
            return
        self.add_paragraph((self.tr("Why?"), self.create_heading_format()))
        for sentences in filter(None, (self.sentences, reasons.get_sender_sentences(self.detail))):
            self.add_paragraph(
                (" ".join(map(_truncate_line, sentences)), create_text_format()), top_margin=6
            )
        evidence = _select_evidence(self.detail)
        sections = [
            (self.tr("Signs of spam"), evidence.for_spam),
            (self.tr("Signs of good mail"), evidence.for_ham),
        ]
        for title, contributions in (
            reversed(sections) if self.detail.row.verdict is Verdict.HAM else sections
        ):
            if contributions:
                self.add_paragraph((title, create_text_format(bold=True)), top_margin=10)
                self._add_contribution_bullets(contributions)

    def _add_contribution_bullets(self, contributions: Sequence[FeatureContribution]) -> None:
        plain = create_text_format()
        words = {
            contribution.text.casefold(): contribution
            for contribution in contributions
            if contribution.feature_type in _WORD_CATEGORIES
        }
        spans = [(self.tr("Words: "), plain)]
        for contribution in words.values():
            spans += [
                (_truncate_line(contribution.text), _create_highlight_format(contribution, plain)),
                ("  ", plain),
            ]
        if words:
            self.add_bullet(*spans[:-1])
        other_contributions = [
            contribution
            for contribution in contributions
            if contribution.feature_type not in (*_WORD_CATEGORIES, FeatureType.PRETRAINED)
        ]
        pretrained_contributions = [
            contribution
            for contribution in contributions
            if contribution.feature_type is FeatureType.PRETRAINED
        ]
        for contribution in (
            other_contributions[:_MAX_OTHER_CONTRIBUTIONS] + pretrained_contributions
        ):
            self.add_bullet(
                (
                    reasons.capitalize_first(
                        _truncate_line(reasons.format_contribution(contribution))
                    ),
                    plain,
                )
            )


class ReadingPane(QFrame):
    changed = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._requested_id: int | None = None
        self.preview = MessagePreview(self.tr("Message text"))
        self.explanation_view = ExplanationView(self.tr("Why?"))
        self.explanation_view.setProperty("role", "why")
        layout = create_row()
        layout.addWidget(self.preview, 4)
        layout.addWidget(self.explanation_view, 3)
        self.setLayout(layout)

    @property
    def detail(self) -> MessageDetail | None:
        return self.preview.detail

    def show_message(self, message_id: int) -> None:
        def fetch_detail() -> tuple[int, MessageDetail | ChaffinchError]:
            try:
                return message_id, messages.get_detail(message_id)
            except ChaffinchError as error:
                return message_id, error

        messages = self._backend.service.messages
        self._requested_id = message_id
        self._backend.submit_read(self, fetch_detail, self._on_detail_loaded)

    def show_placeholder(self, placeholder: str) -> None:
        self._requested_id = None
        self.preview.placeholder = placeholder
        self._show_detail(None)

    def _on_detail_loaded(self, result: tuple[int, MessageDetail | ChaffinchError]) -> None:
        message_id, detail = result
        if message_id != self._requested_id:
            return
        if isinstance(detail, ChaffinchError):
            self.show_placeholder(sanitize_line(localize(detail.message)))
        elif detail != self.detail:
            self._show_detail(detail)

    def _show_detail(self, detail: MessageDetail | None) -> None:
        is_same_message = detail and self.detail and detail.row.id == self.detail.row.id
        if detail:
            self.explanation_view.sentences = reasons.explain_verdict(
                detail.row, self._backend.service
            )
        self.explanation_view.setVisible(detail is not None)
        for pane in (self.preview, self.explanation_view):
            position = pane.verticalScrollBar().value()
            pane.detail = detail
            pane.render_content()
            pane.verticalScrollBar().setValue(position if is_same_message else 0)
        self.changed.emit()
