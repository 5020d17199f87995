import json

from chaffinch_desktop.demo.sample_mail import OWNER
from chaffinch_engine.types.timing import Timing
from tests.desktop.app.test_false_positives import CORRESPONDENT, make_correspondent_message
from tests.support.app import run_chaffinch
from tests.support.mail import compose_message, make_near_duplicate

BODY_BY_SUBJECT = {
    "Choir rehearsal": "We start with the second movement, so please bring a pencil.",
    "Boiler service": "Our engineer can call between eight and noon on Thursday.",
    "Chess ladder": "You have the white pieces against Morgan in round four.",
}
CAMPAIGN = compose_message(
    "Your timeshare is wanted",
    "A buyer waits for your holiday week in the sun. Reply with the deeds for a valuation.",
    "Resort Resales <deals@resales.example>",
)


LIST_NAME = "Mail to check"


def test_page_lists_warnings_then_junk_then_questions(app_launcher, populated_mailbox):
    mailbox = populated_mailbox
    mailbox.deliver(compose_message("Plans", sender=OWNER, to=CORRESPONDENT), "Sent")
    for n in range(3):
        mailbox.deliver(make_correspondent_message(f"Earlier {n}"), flags=[r"\Seen"])
    mailbox.deliver(make_correspondent_message("The contract"), "Junk")
    user = app_launcher(mailbox.account)
    user.wait_until_watching()
    question = compose_message("Zebra quartz", "Vexing jumbo waltz.", "Q <q@fjord.example>")
    mailbox.deliver(make_correspondent_message("A favour", "Ines Varga <ines@other.example>"))
    mailbox.deliver(question)
    user.wait_for_row("Messages", "Zebra quartz")
    user.open_page("To check")

    question_index = user.wait_for_row(LIST_NAME, "Zebra quartz", "Is this spam?")
    assert user.wait_for_row(LIST_NAME, "A favour", "⚠") == 0
    assert 0 < user.wait_for_row(LIST_NAME, "The contract", "In Junk") < question_index
    listed = json.loads(run_chaffinch("to-check", "--json").stdout)
    assert [entry["id"] for entry in listed] == user.find_widget(LIST_NAME).ids
    assert [entry["check"] for entry in listed[:2]] == ["warning", "close-call"]

    def wait_until_unlisted(subject):
        user.wait_for_condition(lambda: subject not in str(user.get_row_texts(LIST_NAME)))

    user.select_row(LIST_NAME, "Zebra quartz")
    user.press_keys("S")
    user.wait_for_condition(lambda: mailbox.find_folders(question) == ["Junk"])
    user.press_keys("Ctrl+Z")
    user.wait_for_condition(lambda: mailbox.find_folders(question) == ["INBOX"])
    user.select_row(LIST_NAME, "A favour")
    user.press_keys("K")
    assert user.find_widget(LIST_NAME).get_selected_ids() == [listed[1]["id"]]
    user.select_row(LIST_NAME, "A favour")
    user.press_keys("N")
    wait_until_unlisted("A favour")

    user.find_button("Leave in Junk").setFocus()
    user.press_keys("Return")
    wait_until_unlisted("The contract")


def test_group_is_marked_at_once_except_unchecked_message(app_launcher, mailbox, dovecot):
    user = app_launcher(mailbox.account, timing=Timing(min_review_recompute_interval_ms=0))
    user.wait_until_watching()
    user.open_page("To check")
    user.wait_for_text("Nothing to check")
    assert "Similar messages" not in user.get_screen_text()
    campaign = [make_near_duplicate(CAMPAIGN, n) for n in range(6)]
    dovecot.load_messages(
        mailbox,
        [*campaign, *map(compose_message, BODY_BY_SUBJECT, BODY_BY_SUBJECT.values(), strict=True)],
    )
    user.press_keys("F5")
    user.wait_for_condition(
        lambda: [len(group.message_ids) for group in user.service.insights.get_clusters()] == [6]
    )
    [group] = user.service.insights.get_clusters()
    user.wait_for_backend()
    user.click_button("Similar messages…")
    user.wait_for_text("Mark 6 as spam")
    assert all("timeshare" in line for line in user.get_row_texts("Messages in this group"))
    user.press_keys("Space")
    user.click_button("Mark 5 as spam")
    user.wait_for_condition(
        lambda: (mailbox.count_messages("Junk"), mailbox.count_messages()) == (5, 4)
    )
    rows = user.service.messages.get_rows(group.message_ids)
    assert [bool(row.label and row.label.is_spam) for row in rows] == [False] + [True] * 5
    user.wait_until_text_absent("Similar messages")
