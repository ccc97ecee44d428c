"""How a run ends when its streams are closed or full, or it is interrupted."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.commands import srmdrill

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a Linux shell")
@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("families >/dev/full", 2, "Error: output: No space left on device.\n"),
        ("families --json >&-", 0, ""),
        ("families | true", 0, ""),
        ("solve kmeans - --k 2 <&-", 2, "Error: -: the file is empty.\n"),
    ],
)
def test_a_closed_or_full_stream_gives_no_traceback(command, status, message):
    done = subprocess.run(
        f'"{sys.executable}" -m srmdrill {command}',
        shell=True, capture_output=True, text=True, env={**os.environ, "PYTHONUNBUFFERED": ""},
    )  # fmt: skip
    assert (done.returncode, done.stderr) == (status, message)


def test_ctrl_c_before_a_command_has_begun_is_quiet():
    with patch("srmdrill.cli.commands.app", side_effect=KeyboardInterrupt):
        assert srmdrill("families").status == 130


def test_a_message_holds_no_control_character():
    result = srmdrill("solve", "kmeans", "\x1b]0;x\x07.csv", "--k", 2)
    assert result.refused("cannot be read")
    assert result.err.strip().isprintable()
