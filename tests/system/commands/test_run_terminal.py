"""precedent run under an interactive bash, on a pseudo-terminal."""
import fcntl
import os
import re
import select
import shlex
import subprocess
import sys
import termios

import pytest

from harness import BINARIES
from harness.program import HANG_SECONDS, SANITIZER_REPORT


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self.screen = b""
        self.fd, end = os.openpty()
        termios.tcsetwinsize(self.fd, (30, 100))
        env = {"PATH": f"{BINARIES['test'].parent}:{os.environ['PATH']}", "PS1": "[$?] ", "TERM": "xterm",
               "PRECEDENT_OFFLINE": "true", "HISTFILE": ""}
        self.shell = subprocess.Popen(["env", "--default-signal", "bash", "--norc", "--noediting", "-i"],
                                      stdin=end, stdout=end, stderr=end, env=env, cwd=folder, start_new_session=True,
                                      preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(end)
        self.expect(rb"\[0\] ")

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def expect(self, pattern):
        """What was shown up to the end of the pattern."""
        while not (match := re.search(pattern, self.screen)):
            assert select.select([self.fd], [], [], HANG_SECONDS)[0], self.screen
            self.screen += os.read(self.fd, 65536)
        shown, self.screen = self.screen[:match.end()], self.screen[match.end():]
        assert not SANITIZER_REPORT.search(shown.decode(errors="replace"))
        return shown

    def start(self, source, line="precedent run -- {}"):
        (self.folder / "job.py").write_text("import os, signal, sys, time\n" + source)
        self.type(line.format(shlex.join([sys.executable, "-SE", "job.py"])) + "\n")
        self.expect(rb"\r\n")

    def until_prompt(self):
        return self.expect(rb"\[\d+\] $")


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    yield terminal
    os.close(terminal.fd)
    terminal.shell.wait(HANG_SECONDS)


@pytest.mark.parametrize("redirection", ["", "2>/dev/null", "| cat"])
def test_the_screen_gets_the_same_bytes(terminal, redirection):
    source = r"""print([os.isatty(fd) for fd in range(3)], os.isatty(1) and os.get_terminal_size(1))
print("\x1b[31m 10%\r\t100%\x1b[0m\r\n" * 2000)"""
    terminal.start(source, "{} " + redirection)
    plain = terminal.until_prompt()
    terminal.start(source, "precedent run -- {} " + redirection)
    assert terminal.until_prompt() == plain and b"100%" in plain


def test_prompts_show_at_once_and_keys_reach_the_command(terminal):
    terminal.start("import getpass; print(input('Name? ').upper(), getpass.getpass('Key? ')[::-1])")
    terminal.expect(rb"Name\? ")
    terminal.type("ada\n")
    assert terminal.expect(rb"Key\? ") == b"ada\r\nKey? "
    terminal.type("secret\n")
    assert terminal.until_prompt() == b"\r\nADA terces\r\n[0] "


def test_curses_gets_single_keys_and_leaves_the_terminal_as_it_was(terminal):
    before = termios.tcgetattr(terminal.fd)
    terminal.start("import curses\n"
                   "print('got', curses.wrapper(lambda screen: (screen.addstr('ready'), screen.getkey())[1]))")
    terminal.expect(b"ready")
    terminal.type("q")
    assert terminal.until_prompt().endswith(b"got q\r\n[0] ")
    assert termios.tcgetattr(terminal.fd) == before


def test_a_new_size_reaches_the_command(terminal):
    terminal.start("signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGWINCH]); print('ready')\n"
                   "while signal.sigwait([signal.SIGWINCH]) and os.get_terminal_size(1).columns != 55: pass")
    terminal.expect(b"ready")
    termios.tcsetwinsize(terminal.fd, (20, 55))
    assert terminal.until_prompt() == b"\r\n[0] "


@pytest.mark.parametrize("wrapper", ["", "timeout 1000"])
def test_ctrl_c_ends_a_loop_and_gets_no_report(terminal, wrapper):
    terminal.start("print('ready'); time.sleep(1000)", f"for i in 1 2; do precedent run -- {wrapper} {{}}; done")
    terminal.expect(b"ready")
    terminal.type("\x03")
    shown = terminal.until_prompt()
    assert b"KeyboardInterrupt" in shown and b"kind" not in shown and shown.endswith(b"[130] ")


def test_ctrl_c_arrives_once(terminal):
    terminal.start("signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]); print('ready')\n"
                   "signal.sigwait([signal.SIGINT]); print('again:', signal.sigtimedwait([signal.SIGINT], 0.3))")
    terminal.expect(b"ready")
    terminal.type("\x03")
    assert terminal.until_prompt().endswith(b"again: None\r\n[0] ")


def test_ctrl_z_and_fg(terminal):
    terminal.start("print('ready'); print(input().upper())")
    terminal.expect(b"ready")
    terminal.type("\x1a")
    assert b"Stopped" in terminal.expect(rb"\[148\] ")
    terminal.type("fg\n")
    terminal.expect(b"job.py")
    terminal.type("back\n")
    assert terminal.until_prompt().endswith(b"BACK\r\n[0] ")


def test_a_coloured_traceback_is_diagnosed(terminal):
    terminal.start(r"""sys.exit("\x1b[35mRuntimeError\x1b[0m: CUDA out of memory. Tried to allocate 2.00 GiB")""")
    shown = terminal.until_prompt()
    assert b"kind cuda_oom" in shown and shown.endswith(b"[1] ")
