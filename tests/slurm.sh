#!/bin/bash
# slurm.sh - `c2omp tune --jobs --launcher srun`, against a real Slurm of one node.
# The cluster has its own configuration, key and ports in the scratch folder. It needs no privilege,
# and tests/tuning/loopback.c keeps it on loopback.
export PATH=$PATH:/usr/sbin:/sbin
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"

cluster=$scratch/cluster
export SLURM_CONF=$cluster/slurm.conf
confined=(env "LD_PRELOAD=$cluster/loopback.so")
srun="${confined[*]} srun --quiet -n 1 -c 1 env -u LD_PRELOAD"
daemons=()

# Prints the first of two ports that nothing uses, below those that the kernel hands out.
free_ports() {
    local port
    while port=$((20000 + RANDOM % 10000)); ss -Htan | grep -qE ":($port|$((port + 1))) "; do :; done
    echo $port
}

# The node claims two cores whatever it has, so that two jobs fit on it.
configure() {
    local port
    port=$(free_ports)
    cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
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
    [ "$("${confined[@]}" sinfo --noheader --format=%T)" = idle ] &&
        [ -z "$("${confined[@]}" squeue --noheader)" ]
}

# start_daemon NAME ARGUMENT... - It ends by itself if this script is killed outright.
start_daemon() {
    timeout 900 "${confined[@]}" "$@" > "$cluster/$1.out" 2>&1 &
    daemons=($! "${daemons[@]}")
}

stop_cluster() {
    local pid
    for pid in "${daemons[@]}"; do
        kill "$pid" && wait "$pid"
    done 2> /dev/null
    rm -rf "$scratch"
}

start_cluster() {
    mkdir -p "$cluster/state" "$cluster/spool"
    configure
    cc -shared -fPIC "$srcdir/tests/tuning/loopback.c" -o "$cluster/loopback.so" -ldl &&
        mungekey --create --keyfile="$cluster/munge.key" || return
    start_daemon munged --foreground --force --key-file="$cluster/munge.key" \
        --socket="$cluster/munge.socket" --pid-file="$cluster/munged.pid" \
        --seed-file="$cluster/munged.seed" --log-file="$cluster/munged.log"
    (await test -S "$cluster/munge.socket") || return
    start_daemon slurmctld -D
    (await "${confined[@]}" sinfo > /dev/null) || return
    start_daemon slurmd -D -N localhost
    (await is_idle)
}

# The job looks, so that its srun is listening too.
listens_only_on_loopback() {
    $srun ss -Hltnp > sockets &
    wait $! || exit
    local pid
    for pid in $! $(cat "$cluster"/slurm{ctld,d}.pid); do
        grep "pid=$pid," sockets > own || die "$pid does not listen: $(cat sockets)"
        ! awk '{ print $4 }' own | grep -v '^127\.0\.0\.1:' || die "that is not loopback"
    done
    # A c2omp with AddressSanitizer would not start after another library.
    $srun sh -c '[ -z "$LD_PRELOAD" ]' || die "the jobs get the preloaded library"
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
    ends 0 tune "${pretending[@]}" --rounds=2 --trials=6 --jobs=2 --launcher "$srun" \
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
        --launcher "$srun" --scratch=tmp --save-plan=my.plan > out 2> err &
    wait $!
    [ $? = 130 ] || die "$(cat err)"
    contains my.plan "trial "
    while read -r pid; do await is_gone "$pid"; done < hangers
    await is_idle
    [ -z "$(ls -A tmp)" ] || die "left behind: $(find tmp)"
}

a_refusal_is_reported() {
    pretend
    ends 1 verify "${pretending[@]}" --launcher "SLURM_PARTITION=missing $srun"
    contains err "a trial was not performed"
    contains err "invalid partition"
}

trap stop_cluster EXIT
if ! have slurmctld || ! have slurmd || ! have munged || ! have ss; then
    lacking "Slurm (slurm-wlm, munge and iproute2 on Debian)"
elif start_cluster; then
    check "it listens only on loopback" listens_only_on_loopback
    check "trials run as jobs" trials_run_as_jobs
    check "Ctrl-C cancels the jobs" ctrl_c_cancels_the_jobs
    check "a refusal is reported" a_refusal_is_reported
else
    check "Slurm starts" die "$(tail -n 20 "$cluster"/*.out)"
fi
finish
