"""User-facing warnings about relevant folders that are not filtered or used for training."""

from collections.abc import Sequence

from chaffinch_engine.imap.mail_session import MailSession
from chaffinch_engine.mail.identity import IDENTITY_HEADERS, compute_header_key
from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.sync_state import Folder
from chaffinch_engine.types.text import PluralText, Text, join_texts

# Stored values: the reasons for which a folder is ignored.
MAY_BE_JUNK = "may be junk"
REFUSED = "refused"

_MAX_SAMPLED_UID_COUNT = 20
_MAX_DELIVERY_AGE_SECONDS = 7 * 86_400
_MIN_DELIVERY_COUNT = 3  # the user may have filed one or two unread messages between scans
_MAX_LISTED_NAME_COUNT = 3
_UNCONFIRMED_MAX_AGE_SECONDS = 14 * 86_400


def record_unfiltered_deliveries(
    store: Store, session: MailSession, folder: Folder, uids: list[int]
) -> None:
    """Count the `uids` that are recent, unread and were never in the Inbox."""
    delivery_count = sum(
        not keywords.has_any(entry.flags, keywords.SEEN, *keywords.FILING_KEYWORDS)
        and abs(store.get_time() - (entry.internal_date or 0)) < _MAX_DELIVERY_AGE_SECONDS
        and not store.folders.find_states_by_header_key(
            folder.account_id, compute_header_key(entry.content)
        )
        for entry in session.fetch_headers(uids[-_MAX_SAMPLED_UID_COUNT:], IDENTITY_HEADERS)
    )
    if delivery_count:
        store.ignored_folders.add_deliveries(folder, delivery_count)


def get_folder_warnings(store: Store, account_id: int) -> tuple[str, ...]:
    ignored = store.ignored_folders
    warnings = (
        (
            ignored.get_names_with_deliveries(account_id, _MIN_DELIVERY_COUNT),
            Text(
                "New mail arrives in {folders}, where it is not filtered. You can change that "
                "in the account's watched folders."
            ),
        ),
        (
            ignored.get_names(account_id, MAY_BE_JUNK),
            Text(
                "Chaffinch cannot tell whether mail in {folders} is spam, so moving it there "
                "teaches nothing. Move spam to your Junk folder."
            ),
        ),
        (
            store.message_states.get_unconfirmed_folder_names(
                account_id, _UNCONFIRMED_MAX_AGE_SECONDS
            ),
            Text(
                "Mail moved from Junk to {folders} is not learned as good, because it may have "
                "been deleted. If you keep good mail there, add it to the folders that the "
                "account learns from."
            ),
        ),
        (
            ignored.get_names(account_id, REFUSED),
            Text("The server does not open {folders}, so mail there teaches nothing."),
        ),
    )
    return tuple(
        template.format(folders=_format_names(names)) for names, template in warnings if names
    )


def _format_names(names: Sequence[str]) -> str:
    parts: list[str] = [Text("“{name}”", name=name) for name in names[:_MAX_LISTED_NAME_COUNT]]
    if omitted_count := len(names[_MAX_LISTED_NAME_COUNT:]):
        # Translators: The last item of a list of folders.
        parts.append(PluralText("{count} more", "{count} more", omitted_count))
    *others, last = parts
    if not others:
        return last
    # Translators: The end of a list of folders.
    return Text("{others} and {last}", others=join_texts(others, ", "), last=last)
