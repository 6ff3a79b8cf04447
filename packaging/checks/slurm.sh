#!/usr/bin/env bash
# A real Slurm for scripts/check-slurm: munge, a controller, and the nodes n1 and n2, all on loopback.

start_munge() {
    mkdir -m 755 "${work:?}/munge"
    mungekey --create --keyfile "$work/munge/key"
    munged --force --key-file "$work/munge/key" --socket "$work/munge/socket" --pid-file "$work/munge/pid" \
        --log-file "$work/munge.log" --seed-file "$work/munge/seed"
}

# start_slurm HOOK: HOOK is its Epilog and its EpilogSlurmctld.
start_slurm() {
    export SLURM_CONF=$work/slurm.conf
    install -d -o slurm "$work/controller"
    cat >"$SLURM_CONF" <<END
ClusterName=lab
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=slurm
AuthInfo=socket=$work/munge/socket
StateSaveLocation=$work/controller
SlurmctldPidFile=$work/controller/pid
SlurmctldLogFile=$work/controller/slurmctld.log
SlurmdSpoolDir=$work/spool-%n
SlurmdPidFile=$work/%n.pid
SlurmdLogFile=$work/%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0
MpiDefault=none
MailProg=/bin/true
Epilog=$1
EpilogSlurmctld=$1
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=6821 CPUs=32
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=6822 CPUs=32
PartitionName=gpu Nodes=n[1-2] Default=YES
END
    start_munge
    slurmctld
    slurmd -N n1
    slurmd -N n2
    eventually "both nodes are idle" nodes_are idle
}

nodes_are() {
    [[ $(sinfo --noheader --format '%D %T') == "2 $1" ]]
}
