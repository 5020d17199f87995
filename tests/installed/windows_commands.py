"""Checks Windows-specific CLI behaviour: code pages, pipes, NUL and network shares."""

from tests.installed.end_to_end import report_pass
from tests.support.app import write_message_files
from tests.support.mail import make_spam

# A pipe created by Linux fails with Linux semantics, so this script creates one inside Wine.
CLOSED_PIPE_SCRIPT = """
import subprocess, sys
command = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
command.stdout.close()
print(command.stderr.read(), command.wait())
"""
NUL_INPUT_SCRIPT = """
import subprocess, sys
sys.exit(subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, timeout=60).returncode)
"""


def check_commands(installation, temporary_directory):
    wine = installation.wine
    mail_directory = wine.to_windows_path(
        write_message_files(temporary_directory / "письма é", map(make_spam, range(3)))
    )
    lines = installation.run("classify", mail_directory).splitlines()
    assert [line.split("\t")[2] for line in lines] == [
        rf"{mail_directory}\000{n}.eml" for n in range(3)
    ]
    assert "письмо" in installation.run("classify", "письмо", expected_status=1)
    report_pass("piped output keeps every letter of a path")

    for arguments in (["classify", mail_directory], ["status"]):
        output = wine.run(wine.python, "-c", CLOSED_PIPE_SCRIPT, installation.command, *arguments)
        assert output.strip() == "b'' 1", output
    report_pass("a closed pipe ends a command quietly")

    add_command = (installation.command, "account", "add", "robin@localhost", "--host", "localhost")
    assert "No password was given" in wine.run(
        wine.python, "-c", NUL_INPUT_SCRIPT, *add_command, expected_status=1
    )
    report_pass("account add does not wait for a password from NUL")

    (share := wine.prefix / "dosdevices/unc/nas/share").mkdir(parents=True)
    backup = r"\\nas\share\my backup"
    installation.run("backup", backup)
    assert (share / "my backup").exists()
    share_options = {"environment": {"CHAFFINCH_HOME": r"\\nas\share\home"}}
    installation.run("restore", backup, **share_options)
    assert installation.get_label_counts(**share_options) == installation.get_label_counts()
    report_pass("backup, restore and a home on a network share")
