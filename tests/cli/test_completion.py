"""Tab completion, in real shells."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pexpect
import pytest

from tests.support.commands import COMMAND, posix_only, process
from whist_score.cli import completion

NAMES = ["Ana Maria", "O'Neil", "D'Ávila", "R$(touch ran)`touch ran`", 'Q"!x;*', "Zé  \\ ~#&"]
SHELLS = {"bash": ["--noprofile", "-i"], "zsh": ["-d", "-i"]}


@pytest.fixture(params=SHELLS)
def shell(request, whist, tmp_path, monkeypatch):
    """A new terminal of a user who has run --install-completion."""
    name = request.param
    if not shutil.which(name):
        pytest.skip(f"no {name} on the PATH")
    whist("new", *NAMES)
    whist("join Spare")
    (tmp_path / "bin").mkdir()
    launcher = tmp_path / "bin" / "whist"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    launcher.chmod(0o755)
    env = os.environ | {
        "HOME": str(tmp_path),
        "ZDOTDIR": str(tmp_path),
        "LC_ALL": "C.UTF-8",
        "TERM": "xterm",
    }
    env["PATH"] = f"{launcher.parent}{os.pathsep}{env['PATH']}"
    (tmp_path / f".{name}rc").write_text("PS1='ready> '\n")
    subprocess.run([name, "-c", "whist --install-completion; true"], env=env, check=True)
    child = pexpect.spawn(name, SHELLS[name], env=env, encoding="utf-8", timeout=60)
    child.expect_exact("ready> ")
    yield child
    child.close(force=True)


@posix_only
def test_a_completed_name_arrives_whole_and_never_runs(shell, whist):
    begun = ["An", "O", "D", "R", "Q", "Z", '"R', "'O", '"Q', "Ana\\ M"]
    for number, start in enumerate(begun):
        shell.send(f"whist adjust {start}\t 1; echo done$((1+{number}))\r")
        shell.expect_exact(f"done{number + 1}")
    assert [whist.totals()[name] for name in NAMES] == [2, 2, 1, 2, 2, 1]
    assert not Path("ran").exists()


def test_powershell_gets_quoted_names(whist):
    whist("new", *NAMES[:2], NAMES[3], "Bia")
    env = {"_WHIST_COMPLETE": "complete_powershell", "_TYPER_COMPLETE_ARGS": "whist leave"}
    found = [line.partition(":::")[0] for line in process("", env=env).stdout.splitlines()]
    assert found == ["'Ana Maria'", "'O''Neil'", "'R$(touch ran)`touch ran`'", "Bia"]


def test_installing_for_powershell_leaves_its_policy_alone(whist, tmp_path, monkeypatch):
    profile, asked = tmp_path / "profile.ps1", []
    profile.write_text("# mine\n", encoding="utf-16")

    def powershell(command, **_options):
        asked.append(" ".join(command))
        return subprocess.CompletedProcess(command, 0, str(profile).encode())

    monkeypatch.setattr(completion.shared, "_get_shell_name", lambda: "powershell")
    monkeypatch.setattr(subprocess, "run", powershell)
    for _ in range(2):
        whist("--install-completion")
    text = profile.read_text(encoding="utf-16")
    assert text.startswith("# mine") and text.count("Register-ArgumentCompleter") == 1
    assert asked and "ExecutionPolicy" not in "".join(asked) + text
