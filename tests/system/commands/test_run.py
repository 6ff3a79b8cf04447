"""precedent run: invisible until its command fails. test_run_terminal.py has what needs a terminal."""
import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from harness import Precedent, eventually
from harness.pastes import MATMUL
from harness.waiting import free_port

FAILING = f"import sys; print('step 1'); sys.stderr.write({MATMUL!r}); sys.exit(3)"
COUNTING = """
import signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGUSR1, signal.SIGTERM])
print("ready", flush=True)
while (number := signal.sigwait([signal.SIGINT, signal.SIGUSR1, signal.SIGTERM])) != signal.SIGTERM:
    print(number.name, flush=True)
"""


@pytest.fixture
def program(tmp_path):
    program = Precedent(tmp_path)
    program.env["PRECEDENT_OFFLINE"] = "true"
    yield program
    program.close()
    assert not program.data.exists()


def python(source):
    return "--", sys.executable, "-SE", "-c", source


def start(program, *arguments):
    process = program.start("run", *arguments, stdout=subprocess.PIPE, start_new_session=True,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))  # `pytest &` ignores it
    assert process.popen.stdout.readline() == b"ready\n"
    return process


def test_a_success_shows_nothing_of_ours(program):
    done = program.run("run", "sh", "-c", 'cat; echo "$0 $1" >&2', "--limit", "", input=MATMUL + "\0\r no end")
    assert (done.stdout, done.stderr) == (MATMUL + "\0\r no end", "--limit \n")


def test_a_failure_is_reported_after_its_output(program):
    done = program.run("run", *python(FAILING), status=3)
    assert done.stdout == "step 1\n" and done.stderr.startswith(MATMUL)
    assert "kind matmul_shape" in done.stderr and "line 6 of stderr" in done.stderr


def test_outputs_that_are_joined_keep_their_order(program):
    process = program.start("run", "sh", "-c", "for i in $(seq 300); do echo $i; echo $i >&2; done",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert process.popen.stdout.read().split() == [b"%d" % (i // 2) for i in range(2, 602)]


@pytest.mark.parametrize("command, status, said", [
    (["sh", "-c", "kill -KILL $$"], 137, "kind host_oom"),
    (["sh", "-c", "kill -SEGV $$"], 139, "kind native_crash"),
    (["sh", "-c", "exit 2"], 2, "kind "),
    (["no-such-program"], 127, "cannot run no-such-program: No such file"),
    (["/etc/passwd"], 126, "Permission denied"),
])
def test_the_status_is_a_shells(program, command, status, said):
    assert said in program.run("run", "--", *command, status=status).stderr


def test_wrong_flags_are_refused_before_the_command_runs(program, tmp_path):
    assert "--label" in program.run("run", "--label", "a b=c", "touch", tmp_path / "ran", status=2).stderr
    assert not (tmp_path / "ran").exists()


def test_the_command_inherits_what_it_would_have(program):
    probe = ["sh", "-c", "grep -E '^Sig(Blk|Ign)' /proc/self/status; ls /proc/self/fd"]
    plain = subprocess.run(["nohup", *probe], stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    wrapped = subprocess.run(["nohup", program.binary, "run", *probe], stdin=subprocess.DEVNULL, env=program.env,
                             capture_output=True, text=True).stdout
    assert wrapped == plain


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_arrives_once(program, send):
    process = start(program, *python(COUNTING))
    for number in signal.SIGINT, signal.SIGUSR1, signal.SIGINT:
        send(process.pid, number)
        assert process.popen.stdout.readline() == f"{number.name}\n".encode()
        eventually(lambda: "ShdPnd:\t" + "0" * 16 in open(f"/proc/{process.pid}/status").read())
    assert (process.stop(), process.popen.stdout.read(), process.log) == (0, b"", "")


def test_sigterm_is_reported_and_sigint_is_not(program):
    stopped, interrupted = (start(program, "sh", "-c", "echo ready; exec sleep 100") for _ in range(2))
    assert stopped.stop() == 143 and "kind " in stopped.log
    assert (interrupted.stop(signal.SIGINT), interrupted.log) == (130, "")


def test_signals_pass_while_the_output_is_blocked_and_sigkill_leaves_nothing(program):
    process = start(program, "sh", "-c", "echo ready; exec yes")
    [command] = [each for each in psutil.Process(process.pid).children() if each.name() != "witness"]
    process.popen.terminate()
    eventually(lambda: not command.is_running())
    process.kill()

    process = start(program, "sh", "-c", "echo ready; exec sleep 100")
    children = psutil.Process(process.pid).children()
    process.kill()
    eventually(lambda: all(not each.is_running() or each.status() == "zombie" for each in children))


def test_a_reader_that_leaves_ends_the_command_quietly(program):
    process = start(program, "yes", "ready")
    process.popen.stdout.close()
    assert (process.wait(), process.log) == (141, "")


def test_a_full_disk_is_mentioned(program):
    with open("/dev/full", "w") as full:
        process = program.start("run", "echo", "lost", stdout=full)
    assert process.wait() == 0 and "No space left" in process.log


def test_what_the_command_leaves_running_neither_holds_us_nor_loses_its_output(program):
    process = program.start("run", "sh", "-c", "exec 3<&0; (read -r word <&3; echo $word) &",
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.wait() == 0
    assert process.popen.communicate(b"later\n")[0] == b"later\n"


def verdict_of(done):
    return json.loads(done.stderr.splitlines()[-1])


def test_a_server_is_asked_only_on_failure(module_precedent, solved):
    flags = "run", "--server", solved.url, "--json", "--label", "team=a,b"
    module_precedent.run(*flags, "true")
    verdict = verdict_of(module_precedent.run(*flags, *python(FAILING), status=3))
    assert (verdict["error"]["input_file"], verdict["threads"][0]["source"]) == ("stderr", "forum.example")
    [row] = solved.json("/stats/failures", group_by="label.team")["rows"]
    assert (row["label.team"], row["count"]) == ("a,b", 1)


def test_a_silent_death_reaches_the_server(module_precedent, solved):
    done = module_precedent.run("run", "--server", solved.url, "--no-record", "--json", "sh", "-c", "kill -SEGV $$",
                                status=139)
    assert (verdict_of(done)["kind"], verdict_of(done)["index"]["examples"]) == ("native_crash", False)


def test_the_database_is_asked(module_precedent, solved):
    verdict = verdict_of(module_precedent.run("run", "--json", *python(FAILING), status=3))
    assert verdict["threads"][0]["source"] == "forum.example"


@pytest.mark.parametrize("fault", ["away", "wrong address", "no database"])
def test_a_server_that_fails_leaves_the_offline_report(module_precedent, solved, fault):
    flags = {"away": ["--server", f"http://127.0.0.1:{free_port()}"],
             "wrong address": ["--server", solved.url + "/nowhere"],
             "no database": ["--database-wait", 0, "--database-url", f"postgresql://127.0.0.1:{free_port()}/x"]}
    done = module_precedent.run("run", *flags[fault], *python(FAILING), status=3)
    assert "offline" in done.stderr and "kind matmul_shape" in done.stderr


def test_a_server_that_never_answers_is_given_up(program):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = program.run("run", "--offline=false", "--server", f"http://127.0.0.1:{silent.getsockname()[1]}",
                           *python(FAILING), status=3)
    assert "offline" in done.stderr and "kind matmul_shape" in done.stderr


@pytest.mark.parametrize("asks_server", [False, True])
def test_memory_is_flat_and_an_error_in_the_middle_is_found(program, solved, asks_server):
    noise = "head -c 15000000 /dev/urandom | base64 -w 4000 | sed 's/^/x /'"
    flags = ["--offline=false", "--no-record", "--server", solved.url] if asks_server else []
    process = program.using("release").start(
        "run", "--json", *flags, "sh", "-c", f'{noise}; printf %s "$0"; {noise}; echo done >&2; read -r _', MATMUL,
        stdin=subprocess.PIPE)
    process.wait_for_log("done")
    assert process.peak_memory() < 34 * 2**20
    process.popen.stdin.close()
    assert process.wait() == 1
    verdict = json.loads(process.log.splitlines()[-1])
    assert verdict["index"]["examples"] != asks_server
    assert (verdict["errors"][0]["input_file"], verdict["errors"][0]["input_line"]) == ("stdout", 5006)
