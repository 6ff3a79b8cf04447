"""precedent-slurm, with stand-ins for Slurm's commands and for precedent. scripts/check-slurm runs the real ones."""
import os
import socket
import subprocess

import pytest

from harness import ROOT

HOST = socket.gethostname().partition(".")[0]
JOB = {"JobID": "41", "State": "FAILED", "StartTime": "1700000000", "BatchFlag": "1", "NumNodes": "1",
       "ArrayJobID": "41", "ArrayTaskID": "N/A", "Partition": "gpu", "Account": "(null)", "Name": "my job",
       "STDOUT": "", "STDERR": ""}
STAND_INS = {
    "squeue": 'cat "$SLURM_JOB_WORK_DIR/record"',
    "scontrol": "echo n1",
    "dmesg": 'cat "$SLURM_JOB_WORK_DIR/kernel"',
    "sleep": "true",
    "setpriv": 'shift 5; exec "$@"',
    "precedent": """shift 3; printf '%s|' "$@" >>"$SLURM_JOB_WORK_DIR/sent"
                    for last; do :; done; zcat -f "$last" >>"$SLURM_JOB_WORK_DIR/sent"; echo a report""",
}


@pytest.fixture
def epilog(tmp_path):
    """Runs the hook for a job, waits for its background part, and returns all that it sent."""
    for name, script in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "settings").write_text(f"PRECEDENT_SERVER=x PATH={tmp_path}:$PATH IGNORED_STATES=PREEMPTED\n")

    def run(job, dmesg="", **variables):
        (tmp_path / "record").write_text("\x1f".join((JOB | job).values()) + "\x1f\x1e\n")
        (tmp_path / "kernel").write_text(dmesg)
        (tmp_path / "sent").write_text("")
        env = {"PRECEDENT_SLURM_ENV": str(tmp_path / "settings"), "SLURM_SCRIPT_CONTEXT": "epilog_slurmd",
               "SLURMD_NODENAME": "n1", "SLURM_NODELIST": "n1", "SLURM_CLUSTER_NAME": "lab", "SLURM_JOB_ID": "41",
               "SLURM_JOB_UID": "7", "SLURM_JOB_GID": "7", "SLURM_JOB_USER": "ada", "TZ": "UTC",
               "SLURM_JOB_WORK_DIR": str(tmp_path), **variables}
        ended, held = os.pipe()  # every process of the hook inherits it
        subprocess.run([ROOT / "packaging/slurm/precedent-slurm"], env=env, pass_fds=[held], check=True)
        os.close(held)
        with open(ended) as pipe:
            pipe.read()
        return (tmp_path / "sent").read_text()

    return run


@pytest.mark.parametrize("job, name", [
    ({}, "slurm-41.out"),
    ({"STDOUT": "/work/slurm-41.out", "ArrayJobID": "40", "ArrayTaskID": "12"}, "slurm-40_12.out"),
    ({"STDOUT": "%x-%5j-%u-%N-%%j.%s"}, f"my job-00041-ada-{HOST}-%j.batch"),
    ({"STDOUT": "/dev/null", "STDERR": "$(id)\n%A.%3a.%b", "ArrayTaskID": "12"}, "$(id)\n41.012.2"),
    ({"STDOUT": "\\%j"}, "%j"),
])
def test_the_log_is_found_and_gets_its_report(epilog, tmp_path, job, name):
    (tmp_path / name).write_text("the log")
    assert epilog(job).endswith(f"|--|{name}|the log")
    assert (tmp_path / f"{name}.precedent").read_text() == "a report\n"


@pytest.mark.parametrize("state, statuses, facts", [
    ("FAILED", (3 << 8, 0), "--exit-code|3|--state|FAILED"),
    ("FAILED", (9, 0), "--exit-code|137|--state|FAILED"),
    ("TIMEOUT", (0, 0), "--state|TIMEOUT"),
    ("OUT_OF_MEMORY", (253, 0), "--state|OUT_OF_MEMORY"),
    ("COMPLETED", (0, 1 << 8), "--exit-code|1"),
    ("COMPLETED", (0, 0), None),
    ("PREEMPTED", (15, 0), None),
])
def test_which_jobs_are_reported(epilog, state, statuses, facts):
    sent = epilog({"State": state}, SLURM_JOB_EXIT_CODE=str(statuses[0]), SLURM_JOB_DERIVED_EC=str(statuses[1]))
    assert sent == (f"--keep|--job-id|lab/41|--label|user=ada|--label|partition=gpu|--started-at|"
                    f"2023-11-14T22:13:20+00:00|{facts}|--host|n1|--|" if facts else "")


def test_another_node_sends_only_this_jobs_kernel_trouble(epilog):
    ours = ["2023-11-14T23:00:00,1+00:00 NVRM: Xid (PCI:0000:9b:00): 79, GPU has fallen off the bus.",
            "2023-11-14T23:00:00,2+00:00 oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/slurm/job_41/step_0,task=a"]
    others = [ours[0].replace("T23", "T21"), ours[0].replace("79", "31"), ours[1].replace("job_41", "job_410")]
    assert epilog({}, "\n".join(others), SLURMD_NODENAME="n2") == ""
    sent = epilog({}, "\n".join(others + ours), SLURMD_NODENAME="n2")
    assert sent.partition("|--host|n2|--|n2/dmesg.txt|")[2].splitlines() == ours


@pytest.mark.parametrize("fault", [{"PRECEDENT_SLURM_ENV": "/nowhere"}, {"SLURM_JOB_ID": "42"}])
def test_it_succeeds_whatever_goes_wrong(epilog, fault):
    assert epilog({}, **fault) == ""
