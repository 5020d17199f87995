import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chaffinch_desktop.app.widgets.charts import ScoreChart
from tests.desktop.app.conftest import TRAINING_COUNT_PER_CLASS
from tests.support.mail import compose_message


def test_threshold_is_previewed_before_it_is_applied(user):
    scores, before = user.service.insights.get_scores(), user.service.settings.get().threshold
    user.open_page("Settings", "Threshold")
    for key, threshold, expected_text in (
        (Qt.Key.Key_End, 0.9999, "99.99%"),
        (Qt.Key.Key_Home, 0.5, "50%"),
    ):
        QTest.keyClick(user.find_widget("Threshold"), key)
        spam_count = sum(score.is_spam and score.probability >= threshold for score in scores)
        user.wait_for_text(
            f"At {expected_text}, Chaffinch would catch {spam_count} of your "
            f"{TRAINING_COUNT_PER_CLASS} recent spam"
        )
        user.open_tab("Spam it misses")
        assert len(user.get_row_texts("Messages affected")) == TRAINING_COUNT_PER_CLASS - spam_count
    assert user.service.settings.get().threshold == before

    user.type_text("Exact threshold", "97.25")
    user.press_keys("Return")
    user.wait_for_text("At 97.25%")
    user.click_button("Save")
    user.wait_for_condition(lambda: user.service.settings.get().threshold == 0.9725)

    user.open_tab("Spam it catches")
    user.select_row("Messages affected", "In Junk")
    user.click_button("Not spam")
    user.wait_for_text(f"of your {TRAINING_COUNT_PER_CLASS - 1} recent spam")


def test_suggested_threshold_is_applied_on_click(user):
    user.service.settings.update(threshold=0.9999)
    user.open_page("Settings", "Threshold")
    user.click_button("Advanced")
    user.click_button("Suggest cautiously: I would rather see spam than miss good mail")
    user.wait_for_backend()
    user.wait_for_text("would suit you better")
    assert user.service.settings.get().threshold == 0.9999
    assert not user.service.settings.get().cautious
    [suggested] = re.findall(r"^Use ([\d.]+)%$", user.get_screen_text(), re.MULTILINE)
    user.click_button(f"Use {suggested}%")
    user.wait_for_condition(
        lambda: user.service.settings.get().threshold == round(float(suggested) / 100, 4)
    )
    assert float(suggested) < 99.99

    user.click_button("Let Chaffinch adjust the shared setting by itself")
    user.wait_for_condition(lambda: user.service.settings.get().tune_threshold)


def test_block_rule_is_applied_explained_and_removed(user, mailbox):
    user.open_page("Senders", "Rules")
    user.select_option("What to do", "Always block")
    user.type_text("What to look for", "no address")
    user.click_button("Add")
    user.wait_for_text("does not fit this rule")
    user.select_option("When", "If the subject contains")
    user.type_text("What to look for", "quarterly synergy")
    user.press_keys("Return")
    user.wait_for_row("Rules", "Always block", "quarterly synergy")

    blocked = compose_message("Our quarterly synergy update")
    mailbox.deliver(blocked)
    user.open_page("Messages")
    user.select_row("Messages", "Moved to Junk")
    user.wait_for_text("Your rule blocks mail when the subject contains “quarterly synergy”")
    assert mailbox.find_folders(blocked) == ["Junk"]

    user.open_page("Senders", "Rules")
    user.select_row("Rules", "quarterly synergy")
    user.click_button("Remove rule")
    user.wait_for_condition(lambda: not user.service.rules.get_all())
    user.open_page("History")
    user.wait_for_row("Moves", "Your rule: the subject contains “quarterly synergy”")


def test_hint_rule_shows_learned_weight(app_launcher, populated_mailbox, dovecot):
    offers = [compose_message(f"Offer {n}", f"Zorblax pills, batch {n}.") for n in range(12)]
    dovecot.load_messages(populated_mailbox, offers, "Junk")
    user = app_launcher(populated_mailbox.account)
    user.wait_until_watching()
    user.open_page("Senders", "Rules")
    user.select_option("What to do", "Take as a hint")
    user.select_option("When", "If the text contains")
    user.type_text("What to look for", "zorblax pills")
    user.click_button("Add")
    user.wait_for_row("Rules", "Take as a hint", "zorblax pills", "Suggests spam")
    user.wait_for_text("A hint decides nothing alone")
    assert len(user.get_row_texts("Rules")) == 1
    user.click_button("Advanced")
    assert (hints := user.get_row_texts("Built-in hints"))
    assert "zorblax" not in str(hints)


def test_preset_is_saved_for_selected_account_only(app_launcher, populated_mailbox, new_mailbox):
    home, work = populated_mailbox.account.address, (work_mailbox := new_mailbox()).account.address
    user = app_launcher(populated_mailbox.account, work_mailbox.account)
    accounts = user.service.accounts
    user.wait_until_watching()
    user.open_page("Settings", "Threshold")
    assert user.find_button("Balanced (recommended)").isChecked()
    assert not user.find_visible_widgets(ScoreChart)
    user.click_button("Advanced")
    assert user.find_visible_widgets(ScoreChart)

    user.select_option("Account", home)
    user.click_button("Protect good mail")
    user.wait_for_text("At 99%")
    user.click_button("Save")
    user.wait_for_text("This account has its own setting.")
    assert (accounts.get_threshold(home), accounts.get_threshold(work)) == (0.99, 0.9)

    user.select_option("Account", work)
    assert user.find_button("Balanced (recommended)").isChecked()
    user.wait_for_backend()
    user.wait_for_text("There is no mail to try this setting on yet.")
    user.type_text("Exact threshold", "93")
    user.press_keys("Return")
    assert not user.find_button("Balanced (recommended)").isChecked()

    user.open_page("Messages")
    user.select_row("Messages", "In Junk")
    user.wait_for_text("99%.")
    user.open_page("Settings", "Threshold")
    user.select_option("Account", home)
    user.click_button("Use the shared setting")
    user.wait_for_text("At 90%")
    assert accounts.get_threshold_overrides() == {}
