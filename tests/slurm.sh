#!/bin/bash
# slurm.sh - `c2omp tune --jobs --launcher srun`, against a real Slurm of one node.
# The cluster has its own configuration, key and ports in the scratch folder. It lives in namespaces
# of its own, with no network but loopback, and ends with them.
export PATH=$PATH:/usr/sbin:/sbin
isolated=(unshare --net --uts --pid --fork --kill-child --mount-proc)
[ "$(id -u)" = 0 ] || isolated+=(--map-root-user)
if [ -z "${IS_ISOLATED:-}" ] && "${isolated[@]}" true 2> /dev/null; then
    IS_ISOLATED=1 exec "${isolated[@]}" bash "$0"
fi
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"

cluster=$scratch/cluster
export SLURM_CONF=$cluster/slurm.conf

# The node claims two cores whatever it has, so that two jobs fit on it.
configure() {
    cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
SrunPortRange=26900-26999
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
SlurmdUser=root
AuthType=auth/munge
CredType=cred/munge
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
PlugStackConfig=$cluster/none.conf
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobCompType=jobcomp/filetxt
JobCompLoc=$cluster/jobs.log
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=all Nodes=localhost Default=YES State=UP
END
}

is_idle() {
    [ "$(sinfo --noheader --format=%T)" = idle ] && [ -z "$(squeue --noheader)" ]
}

start_cluster() {
    mkdir -p "$cluster/state" "$cluster/spool"
    # getaddrinfo() takes a host with only 127.0.0.1 to have no IPv4 at all.
    hostname localhost && ip link set lo up && ip address add 127.0.0.2/8 dev lo || return
    configure
    mungekey --create --keyfile="$cluster/munge.key" || return
    munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
        --pid-file="$cluster/munged.pid" --seed-file="$cluster/munged.seed" \
        --log-file="$cluster/munged.log" > "$cluster/munged.out" 2>&1 &
    await test -S "$cluster/munge.socket"
    slurmctld -D > "$cluster/slurmctld.out" 2>&1 &
    await sinfo > /dev/null
    slurmd -D -N localhost > "$cluster/slurmd.out" 2>&1 &
    await is_idle
}

# The two builds after the default plan's wait for each other, so they fail unless they run at once.
trials_run_as_jobs() {
    pretend "turn own~order 2"
    local log=$PWD/log
    cat > meet.sh << END
grep -q '^#error this' in.c && exit 1
grep -q 'ifndef _OPENMP' in.c || exit 0
mkdir '$PWD/default' 2> /dev/null && exit 0
echo >> '$PWD/arrivals'
timeout 60 sh -c 'until [ \$(wc -l < "\$0") -ge 2 ]; do sleep 0.05; done' '$PWD/arrivals'
END
    ends 0 tune "${pretending[@]}" --rounds=2 --trials=6 --jobs=2 --launcher "srun --quiet -n 1 -c 1" \
        --scratch=tmp --build "sh meet.sh" --run "echo \"\$SLURM_JOB_ID\" >> '$log'; sh clock.sh in.c"
    grep -qx "6 trials; --trials allows no more" err && [ -s arrivals ] || die "$(cat err)"
    contains err "the tuned plan takes 1 s, and the default 2 s"
    lacks out "own order"
    ! grep -vE '^[0-9]+$' "$log" || die "a run was made outside Slurm"
    [ "$(sort -u "$log" | wc -l)" -ge 7 ] || die "too few jobs: $(sort -u "$log")"
    await is_idle
    ! grep -v JobState=COMPLETED "$cluster/jobs.log" || die "a job has failed"
}

ctrl_c_cancels_the_jobs() {
    export HANGERS=$PWD/hangers
    pretend "blur schedule(dynamic hang" "blur schedule(static, hang"
    mkdir tmp
    SIGNAL=INT sh -c 'TUNER=$$ exec "$@"' sh "$C2OMP" tune "${pretending[@]}" --jobs=3 \
        --launcher "srun --quiet -n 1 -c 1" --scratch=tmp --save-plan=my.plan > out 2> err &
    wait $!
    [ $? = 130 ] || die "$(cat err)"
    contains my.plan "trial "
    while read -r pid; do await is_gone "$pid"; done < hangers
    await is_idle
    [ -z "$(ls -A tmp)" ] || die "left behind: $(find tmp)"
}

a_refusal_is_reported() {
    pretend
    ends 1 verify "${pretending[@]}" --launcher "srun --partition=missing"
    contains err "a trial was not performed"
    contains err "invalid partition"
}

if ! have slurmctld || ! have slurmd || ! have munged || ! have ip; then
    lacking "Slurm (slurm-wlm, munge and iproute2 on Debian)"
elif [ -z "${IS_ISOLATED:-}" ]; then
    lacking "namespaces of their own"
elif (start_cluster); then
    check "trials run as jobs" trials_run_as_jobs
    check "Ctrl-C cancels the jobs" ctrl_c_cancels_the_jobs
    check "a refusal is reported" a_refusal_is_reported
else
    check "Slurm starts" die "$(tail -n 20 "$cluster"/*.out)"
fi
finish
