"""A CSS subset that determines whether text is visible. Unsupported CSS counts as visible.

tinycss2 takes 18 times as long on present-day mail, which would more than double parsing time.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import webcolors

Color = tuple[int, int, int]

MAX_STYLE_LENGTH = 1000

_MIN_LEGIBLE_PIXELS = 3
_MIN_COLOR_DISTANCE = 48  # summed over red, green and blue
_OFF_SCREEN_PIXELS = -500
_PIXELS_PER_UNIT = {"": 1.0, "px": 1.0, "pt": 1.33, "em": 16.0, "rem": 16.0, "%": 0.16}
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,9})([a-z%]*)")
_RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})")
_TRANSPARENT = re.compile(r"transparent|rgba\([\d\s,]{5,20}[\s,]0(?:\.0+)?\s*\)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*(?:[.#][\w-]+)?")
_OFFSET_PROPERTIES = {"text-indent", "left", "top", "margin-left", "margin-top"}
_SIZE_PROPERTIES = ("height", "max-height", "width", "max-width")
_BACKGROUND_PROPERTIES = ("background-image", "background", "background-color")
_VISIBILITY_PROPERTIES = {
    "display",
    "visibility",
    "opacity",
    "overflow",
    "font",
    "font-size",
    "color",
}
_RELEVANT_PROPERTIES = sorted(
    _VISIBILITY_PROPERTIES.union(_OFFSET_PROPERTIES, _SIZE_PROPERTIES, _BACKGROUND_PROPERTIES)
)
_DECLARATION = re.compile(
    rf";\s*+({'|'.join(_RELEVANT_PROPERTIES)})\s*+:\s*+"
    r"((?:[^;!\s]++|\s++(?=[^;!]))*+)"
)


@dataclass(frozen=True, slots=True, eq=False)
class ComputedStyle:
    """The style that an element's content inherits. A color of None is unknown.

    Instances compare by identity, which makes them fast cache keys. `_intern_style` reuses them.
    """

    is_removed: bool
    is_invisible: bool
    is_tiny: bool
    is_transparent: bool
    color: Color | None
    background: Color | None
    hides_text: bool


class DeclaredStyle(NamedTuple):
    """The changes made by an element's own declarations. None means inherited."""

    is_removed: bool
    is_invisible: bool | None
    is_tiny: bool | None
    foreground: tuple[bool, Color | None] | None  # (is_transparent, color)
    background: tuple[Color | None] | None


class StyleSheet:
    """The rules whose selector is a single tag, class or ID, outside any @media block."""

    def __init__(self, css: str) -> None:
        self.rules: dict[str, str] = {}
        self.has_ids = self.has_unsupported_background = False
        self._declaration_cache: dict[tuple[str, str | None, str | None], str] = {}
        depth = 0
        for block in _COMMENT.sub("", css.lower()).split("}"):
            *preludes, declarations = block.split("{")
            if depth == 0 and len(preludes) == 1 and _DECLARATION.search(f";{declarations}"):
                for selector in preludes[0].rpartition(";")[2].split(","):
                    self._add_rule(selector.strip(), declarations[:MAX_STYLE_LENGTH])
            depth = max(0, depth + len(preludes) - 1)

    def _add_rule(self, selector: str, declarations: str) -> None:
        if _SIMPLE_SELECTOR.fullmatch(selector):
            joined = f"{self.rules.get(selector, '')}{declarations};"
            self.rules[selector] = joined[-MAX_STYLE_LENGTH:]
            self.has_ids = self.has_ids or "#" in selector
        elif "background" in declarations and ":" not in selector:
            self.has_unsupported_background = True

    def get_declarations(self, tag: str, classes: str | None, element_id: str | None) -> str:
        """Return the matching declarations by ascending specificity, each ending in a semicolon."""
        if (declarations := self._declaration_cache.get((tag, classes, element_id))) is None:
            selectors = [tag]
            for name in (classes or "").lower().split():
                selectors += f".{name}", f"{tag}.{name}"
            if element_id:
                selectors += f"#{element_id.lower()}", f"{tag}#{element_id.lower()}"
            declarations = "".join([self.rules[name] for name in selectors if name in self.rules])
            self._declaration_cache[tag, classes, element_id] = declarations = declarations[
                -MAX_STYLE_LENGTH:
            ]
        return declarations


@lru_cache(maxsize=4096)
def parse_style(declarations: str) -> DeclaredStyle | None:
    """Parse up to MAX_STYLE_LENGTH characters; later declarations win. None means no change."""
    css = dict(_DECLARATION.findall(f";{declarations.lower()}"))
    if not css:
        return None
    is_invisible = is_tiny = foreground = background_override = None
    if "visibility" in css:
        is_invisible = css["visibility"] in ("hidden", "collapse")
    if size := css.get("font-size") or css.get("font"):
        is_tiny = _is_tiny(size)
    if (color := css.get("color", "inherit")) != "inherit":
        foreground = _parse_alpha_color(color)
    background_value = next(filter(None, map(css.get, _BACKGROUND_PROPERTIES)), None)
    if background_value and background_value not in ("none", "inherit"):
        is_clear, background = _parse_alpha_color(background_value)
        background_override = None if is_clear else (background,)
    style = DeclaredStyle(_is_removed(css), is_invisible, is_tiny, foreground, background_override)
    return None if style == _NO_CHANGE else style


@lru_cache(maxsize=4096)
def compute_style(parent: ComputedStyle, style: DeclaredStyle) -> ComputedStyle:
    return _intern_style(
        parent.is_removed or style.is_removed,
        parent.is_invisible if style.is_invisible is None else style.is_invisible,
        parent.is_tiny if style.is_tiny is None else style.is_tiny,
        *(style.foreground or (parent.is_transparent, parent.color)),
        *(style.background or (parent.background,)),
    )


@lru_cache(maxsize=1024)
def _intern_style(
    is_removed: bool,
    is_invisible: bool,
    is_tiny: bool,
    is_clear: bool,
    color: Color | None,
    background: Color | None,
) -> ComputedStyle:
    hides_text = (
        is_removed or is_invisible or is_tiny or is_clear or _has_low_contrast(color, background)
    )
    return ComputedStyle(is_removed, is_invisible, is_tiny, is_clear, color, background, hides_text)


def _is_removed(css: dict[str, str]) -> bool:
    if css.get("display") == "none" or ("opacity" in css and _parse_pixels(css["opacity"]) < 0.05):
        return True
    if css.get("overflow") == "hidden" and any(
        _parse_pixels(css.get(name, "")) <= 1 for name in _SIZE_PROPERTIES
    ):
        return True
    return not _OFFSET_PROPERTIES.isdisjoint(css) and any(
        _parse_pixels(css[name]) < _OFF_SCREEN_PIXELS
        for name in _OFFSET_PROPERTIES.intersection(css)
    )


@lru_cache(maxsize=256)
def _is_tiny(size: str) -> bool | None:
    """Return None for a relative `size`, which inherits: 200% of a tiny font is still tiny."""
    if 0 <= _parse_pixels(size) < _MIN_LEGIBLE_PIXELS:
        return True
    return None if size.endswith(("em", "%")) and not size.endswith("rem") else False


@lru_cache(maxsize=1024)
def _parse_alpha_color(value: str) -> tuple[bool, Color | None]:
    return bool(_TRANSPARENT.match(value)), _parse_color(value)


def _parse_pixels(value: str) -> float:
    length = _LENGTH.match(value)
    if length is None or length[2] not in _PIXELS_PER_UNIT:
        return float("inf")
    return float(length[1]) * _PIXELS_PER_UNIT[length[2]]


def _parse_color(value: str) -> Color | None:
    if rgb := _RGB.match(value):
        return int(rgb[1]), int(rgb[2]), int(rgb[3])
    try:
        if re.fullmatch(r"#?(?:[0-9a-f]{3}){1,2}", value):
            return webcolors.hex_to_rgb(f"#{value.lstrip('#')}")
        return webcolors.name_to_rgb(value)
    except ValueError:
        return None


def _has_low_contrast(first: Color | None, second: Color | None) -> bool:
    if first is None or second is None:
        return False
    return (
        sum(abs(left - right) for left, right in zip(first, second, strict=True))
        < _MIN_COLOR_DISTANCE
    )


DEFAULT_STYLE = _intern_style(False, False, False, False, (0, 0, 0), (255, 255, 255))
UNKNOWN_BACKGROUND = DeclaredStyle(False, None, None, None, (None,))
_NO_CHANGE = DeclaredStyle(False, None, None, None, None)
