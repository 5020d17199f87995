"""Sentences for users, which can be translated after they are built, stored or pickled.

A `Text` is a `str` whose value is English, so the command line, JSON and logs print it as it is.
It also holds its template and arguments, from which `types/translation.py` renders other languages:

    Text("Could not open {folder}.", folder=name)
    PluralText("{count:,} message was moved.", "{count:,} messages were moved.", count)
    Text("It was moved. {reason}", reason=another_text)   # A nested `Text` is translated too.
    join_texts([first_sentence, second_sentence])         # The default separator is a space.
    TEMPLATE = Text("A link goes to {domain}.")           # Later: TEMPLATE.format(domain=domain)

    translate(text, language)                             # A plain `str` is returned unchanged.
    deserialize_text(serialize_text(text))                # For a database column or a file.

- The template is a string literal with named placeholders, never an f-string, so that it can be
  extracted. It is a whole sentence. A comment above it that starts with "Translators:" is
  copied to the catalog.
- Text from mail or from the user is always an argument. Arguments are never parsed.
- An `int`, `float` or `date` with a format specification (`{count:,}`, `{share:.0%}`,
  `{day:%d %B}`) is localized. Without one, as for a port number, it is not.
- `+`, f-strings and `str.join` return a plain `str`, which stays English.
- Prefer storing a code to storing a serialized sentence.

The window calls `localize(text)` of `app/resources.py`. Headless code gets its language from
`select_language(settings.language)`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any, Self, override

_SERIALIZED_PREFIX = "\x1e"


class Text(str):
    template: str
    arguments: Mapping[str, object]

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        return cls._create(template, template, arguments)

    @classmethod
    def _create(cls, template: str, english: str, arguments: Mapping[str, object]) -> Self:
        text = str.__new__(cls, english.format_map(arguments) if arguments else english)
        text.template, text.arguments = template, arguments
        return text

    @override
    def format(self, /, **arguments: object) -> Text:  # type: ignore[override]
        return Text(self.template, **arguments)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _decode, (_encode(self),)


class PluralText(Text):
    """`count` selects the form, and fills the placeholder `{count}`."""

    plural_template: str
    number: int

    def __new__(cls, singular: str, plural: str, count: int, /, **arguments: object) -> Self:
        english = singular if count == 1 else plural
        text = cls._create(singular, english, {**arguments, "count": count})
        text.plural_template, text.number = plural, count
        return text


class JoinedText(Text):
    """`template` is the separator, which is not translated."""

    parts: Sequence[str]


def join_texts(parts: Iterable[str], separator: str = " ") -> Text:
    """Join whole sentences, or the items of a list. Empty parts are skipped."""
    non_empty_parts = [part for part in parts if part]
    text = JoinedText._create(separator, separator.join(non_empty_parts), {})
    text.parts = non_empty_parts
    return text


def serialize_text(text: str) -> str:
    if not isinstance(text, Text) and not text.startswith(_SERIALIZED_PREFIX):
        return text
    return _SERIALIZED_PREFIX + json.dumps(_encode(text))


def deserialize_text(stored: str) -> str:
    """Invert `serialize_text`. English prose, as earlier releases stored, is returned unchanged."""
    if not stored.startswith(_SERIALIZED_PREFIX):
        return stored
    text: str = _decode(json.loads(stored.removeprefix(_SERIALIZED_PREFIX)))
    return text


def _encode(value: object) -> object:
    match value:
        case JoinedText():
            return {"separator": value.template, "parts": [*map(_encode, value.parts)]}
        case Text():
            arguments = {name: _encode(argument) for name, argument in value.arguments.items()}
            plural = {"plural": value.plural_template} if isinstance(value, PluralText) else {}
            return {"template": value.template, "arguments": arguments, **plural}
        case date():
            return {"date": value.isoformat()}
        case int() | float():
            return value
    return format(value)


def _decode(data: Any) -> Any:
    match data:
        case {"separator": separator, "parts": parts}:
            return join_texts(map(_decode, parts), separator)
        case {"template": template, "arguments": encoded_arguments}:
            arguments = {name: _decode(argument) for name, argument in encoded_arguments.items()}
            if "plural" in data:
                return PluralText(template, data["plural"], arguments["count"], **arguments)
            return Text(template, **arguments)
        case {"date": iso_date}:
            return datetime.fromisoformat(iso_date)
    return data
