"""Extracts the visible text, the hidden text and the links of an HTML part."""

from typing import Any, NamedTuple
from urllib.parse import urljoin

import turbohtml
from turbohtml import Element, Text

from chaffinch_engine.mail.message import Link
from chaffinch_engine.mail.styles import (
    DEFAULT_STYLE,
    MAX_STYLE_LENGTH,
    UNKNOWN_BACKGROUND,
    ComputedStyle,
    StyleSheet,
    compute_style,
    parse_style,
)

_BREAK = "\0"  # the parser never emits NUL in text
_LINE_TAGS = "div tr li dt dd center form address section article header footer caption option"
_PARAGRAPH_TAGS = "p h1 h2 h3 h4 h5 h6 table ul ol dl blockquote pre hr"
_BREAK_COUNT_BY_TAG = dict.fromkeys(_LINE_TAGS.split(), 1) | dict.fromkeys(
    _PARAGRAPH_TAGS.split(), 2
)
_NON_RENDERED_TAGS = frozenset({"script", "style", "title", "iframe", "noembed", "noframes"})
_BACKGROUND_TAGS = frozenset(
    {"body", "table", "tbody", "thead", "tfoot", "tr", "td", "th", "marquee"}
)
_URL_ATTRIBUTE_BY_TAG = {"a": "href", "area": "href", "form": "action"}
# Below Python's recursion limit. The parser itself limits nesting to 512.
_MAX_DEPTH = 600
_MAX_LINK_TEXT_LENGTH = 200
# The HTML parser duplicates an unclosed link into each later block.
_MAX_TARGET_LENGTH = 4000
_MAX_BASE_URL_LENGTH = 500


class RenderedHtml(NamedTuple):
    text: str
    hidden_text: str
    links: list[Link]


def render_html(markup: str) -> RenderedHtml:
    document = turbohtml.parse(markup, positions=False, allow_declarative_shadow_roots=False)
    elements_by_tag: dict[str, list[Element]] = {"style": [], "base": [], "body": []}
    for element in document.iter_elements(elements_by_tag):
        elements_by_tag[element.tag].append(element)
    sheet = StyleSheet("\n".join([style.text for style in elements_by_tag["style"]]))
    renderer = _TextRenderer(sheet, set(document.select("[hidden]")))
    renderer.render_nodes(
        elements_by_tag["body"][:1], DEFAULT_STYLE, is_preformatted=False, pending_breaks=0, depth=0
    )
    if elements_by_tag["base"]:
        base = (elements_by_tag["base"][0].attr("href") or "")[:_MAX_BASE_URL_LENGTH]
        renderer.links = [Link(text, _resolve_url(base, target)) for text, target in renderer.links]
    text = "\n".join(
        [" ".join(line.split()) for line in "".join(renderer.visible_fragments).split(_BREAK)]
    )
    return RenderedHtml(
        text.strip(), " ".join(" ".join(renderer.hidden_fragments).split()), renderer.links
    )


def _resolve_url(base: str, target: str) -> str:
    try:
        return urljoin(base, target)
    except ValueError:
        return target


class _TextRenderer:
    def __init__(self, sheet: StyleSheet, hidden_elements: set[Element]) -> None:
        self.sheet = sheet
        self.hidden_elements = hidden_elements
        self.visible_fragments: list[str] = []
        self.hidden_fragments: list[str] = []
        self.links: list[Link] = []

    def render_nodes(  # noqa: C901 (calls would double its cost)
        self,
        nodes: Any,
        parent_style: ComputedStyle,
        is_preformatted: bool,
        pending_breaks: int,
        depth: int,
    ) -> int:
        """Render one element's children, `nodes`, and return the updated `pending_breaks`."""
        fragments, sheet = self.visible_fragments, self.sheet
        for node in nodes:
            if type(node) is Text:
                text = node.data
                if parent_style.hides_text:
                    self.hidden_fragments.append(text)
                elif not (pending_breaks and text.isspace()):
                    if pending_breaks:
                        fragments.append(_BREAK * pending_breaks)
                        pending_breaks = 0
                    fragments.append(text.replace("\n", _BREAK) if is_preformatted else text)
                continue
            if type(node) is not Element or (tag := node.tag) in _NON_RENDERED_TAGS:
                continue
            if tag == "br":
                if pending_breaks < 2 and not parent_style.is_removed:
                    pending_breaks += 1
                continue

            element_style, target = parent_style, None
            if node.attrs or tag in sheet.rules:
                css = node.attr("style") or ""
                if sheet.rules:
                    element_id = node.attr("id") if sheet.has_ids else None
                    css = sheet.get_declarations(tag, node.attr("class"), element_id) + css
                if tag in _URL_ATTRIBUTE_BY_TAG:
                    target = node.attr(_URL_ATTRIBUTE_BY_TAG[tag])
                if tag in _BACKGROUND_TAGS or tag == "font" or target is not None:
                    css = _get_presentational_css(tag, node) + css
                if self.hidden_elements and node in self.hidden_elements:
                    css = "display:none;" + css
                if css and (style := parse_style(css[-MAX_STYLE_LENGTH:])):
                    element_style = compute_style(parent_style, style)
                    if element_style.hides_text and sheet.has_unsupported_background:
                        element_style = compute_style(element_style, UNKNOWN_BACKGROUND)

            break_count = (
                _BREAK_COUNT_BY_TAG[tag]
                if tag in _BREAK_COUNT_BY_TAG and not element_style.is_removed
                else 0
            )
            if break_count > pending_breaks:
                pending_breaks = break_count
            elif not pending_breaks and tag in ("td", "th"):
                fragments.append(" ")
            start = len(fragments)
            if len(node):
                children = node if depth < _MAX_DEPTH else [Text(node.text)]
                pending_breaks = self.render_nodes(
                    children,
                    element_style,
                    is_preformatted or tag == "pre",
                    pending_breaks,
                    depth + 1,
                )
                if break_count > pending_breaks:
                    pending_breaks = break_count
            if target and not element_style.is_removed:
                self._add_link(target, start)
        return pending_breaks

    def _add_link(self, target: str, start: int) -> None:
        label = "".join(
            [
                fragment[:_MAX_LINK_TEXT_LENGTH]
                for fragment in self.visible_fragments[start : start + 12]
            ]
        )
        label = " ".join(label.replace(_BREAK, " ").split())[:_MAX_LINK_TEXT_LENGTH]
        # Browsers remove line breaks and tabs from a URL.
        lines = target.strip()[:_MAX_TARGET_LENGTH].splitlines()
        self.links.append(Link(label, "".join(lines).replace("\t", "")))


def _get_presentational_css(tag: str, element: Element) -> str:
    """Return the CSS equivalent of the presentational attributes of `element`."""
    style = ""
    if tag in _BACKGROUND_TAGS:
        if color := element.attr("bgcolor"):
            style += f"background-color:{color};"
        if element.attr("background"):
            style += "background-image:url();"
        if tag == "body" and (color := element.attr("text")):
            style += f"color:{color};"
    elif tag == "font":
        if color := element.attr("color"):
            style += f"color:{color};"
        if element.attr("size"):
            style += "font-size:medium;"
    elif tag == "a":
        style += "color:linktext;"
    return style
