import socket
import subprocess
import sys

import pytest

from chaffinch_desktop.demo.run import DEMO_EXTRA_MODULES, open_demo_service, run_demo
from chaffinch_engine.types.bulk_senders import SenderDecision, UnsubscribeMethod
from chaffinch_engine.types.messages import FolderCategory, MessageQuery
from chaffinch_engine.types.moves import MoveReason
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing
from tests.support.app import COMMAND
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until

INITIAL_DELIVERY_COUNT = len(DEFAULT_TIMING.demo_initial_intervals_seconds)


def test_initial_deliveries_cover_junking_restoring_impersonation_and_unsubscribing(monkeypatch):
    def find_rows(query=""):
        return service.messages.get_rows(service.messages.find_ids(MessageQuery(query)))

    def fail_on_dns_lookup(*_, **__):
        pytest.fail("Unexpected call to socket.getaddrinfo")

    intervals = (0.5,) + (0.01,) * (INITIAL_DELIVERY_COUNT - 1)
    with open_demo_service(Timing(demo_initial_intervals_seconds=intervals)) as service:
        service.start()
        wait_until(lambda: service.get_status().moved_today >= 6, timeout=60)
        wait_until(lambda: find_rows("New bank details"))
        wait_until(lambda: MoveReason.RESTORED in [row.last_move for row in find_rows("Contract")])
        [impostor], [forgery] = find_rows("Are you at your desk"), find_rows("New bank details")
        assert impostor.folder_category is FolderCategory.INBOX
        assert "h.achebe@larchworks.example" in impostor.warning
        assert "failed your provider's check" in forgery.warning
        assert service.false_positives.get_all()[0].message_id == find_rows("Estuary Ferries")[0].id
        assert len(service.messages.find_inbox_spam()) >= 2

        unread_sender = service.senders.get_all()[0]
        action = service.senders.get_unsubscribe_action(unread_sender)
        assert (unread_sender.read_count, action.method) == (0, UnsubscribeMethod.ONE_CLICK)
        monkeypatch.setattr(socket, "getaddrinfo", fail_on_dns_lookup)
        service.senders.unsubscribe(action)
        assert service.senders.get_all()[0].decision is SenderDecision.UNSUBSCRIBED


def test_demo_command_opens_app_and_removes_its_files_on_exit(isolated_home, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Desktop() as desktop:
        app = desktop.launch_process(*COMMAND, "demo")
        wait_until(
            lambda: desktop.get_tray_icon_ids() and desktop.find_window_id("Chaffinch (demo)")
        )
        wait_until(lambda: list(tmp_path.glob("chaffinch-demo-*/model/*")), timeout=60)
        app.terminate()
        assert app.wait(10) == 0
    assert not list(tmp_path.glob("chaffinch*"))
    assert not list(isolated_home.rglob("*[cC]haffinch*"))


@pytest.mark.parametrize("module_name", DEMO_EXTRA_MODULES)
def test_run_demo_without_extra_raises_error_with_install_hint(module_name):
    # A new interpreter, so that a premature import of the missing module would fail.
    script = (
        f"import sys; sys.modules[{module_name!r}] = None; "
        f"from {run_demo.__module__} import run_demo; run_demo()"
    )

    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )

    assert result.returncode == 1
    assert "ChaffinchError: The demo needs packages" in result.stderr
    assert 'pip install ".[demo]"' in result.stderr
