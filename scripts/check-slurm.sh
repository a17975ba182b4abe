#!/usr/bin/env bash
# Runs the Slurm recipe of docs/cluster.md on a temporary cluster of one node, and compares the
# merged summary with that of a single run. One task fails at first, to check resubmitting too.
# It needs Debian's slurm-wlm, munge and iproute2. The cluster listens only on the loopback address,
# and uses neither the system's Slurm settings nor its munge key.
set -euo pipefail
cd "$(dirname "$0")/.."
manual=$PWD/docs/cluster.md
maltius=$(realpath "${MALTIUS:-target/release/maltius}")
PATH=$PATH:/usr/sbin

fail() {
    echo "check-slurm: $1" >&2
    exit 1
}

for program in munged mungekey slurmctld slurmd sbatch ss; do
    command -v $program >/dev/null || fail "$program is missing; install slurm-wlm, munge and iproute2"
done

# Slurm can listen either on all addresses or on the address of the machine's name.
address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }' || true)
[[ $address == 127.* ]] ||
    fail "Slurm would listen beyond this machine, because /etc/hosts gives $(hostname) no loopback address"

# Prints the Nth `sh` block of the manual's section on Slurm.
block() {
    awk -v wanted="$1" '/^## / { in_section = /Slurm/ }
        /^```/ { in_block = in_section && $0 == "```sh" && ++count == wanted; next }
        in_block' "$manual"
}
study=$(block 1 | sed -n 's/.*maltius \(.*\) \\$/\1/p')
[[ -n $study && -n $(block 2) ]] || fail "cannot find the recipe in $manual"

# wait_for SECONDS COMMAND...
wait_for() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.5
    done
}
has_munge() { [[ -S $work/munge.socket ]]; }
has_idle_node() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
has_no_jobs() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }

clean_up() {
    local status=$? daemon
    set +e
    ((status == 0)) || tail -n 8 "$work"/*.log "$work"/jobs/*.out >&2
    # A running job would outlive the daemons.
    [[ -z $is_up ]] || { scancel --partition check && wait_for 60 has_no_jobs; }
    for daemon in "${daemons[@]}"; do
        kill "$daemon" 2>/dev/null
        wait "$daemon"
    done
    rm -rf "$work"
}

# Starts a daemon in a process group of its own, so that Ctrl-C leaves the stopping to clean_up.
start() {
    set -m
    "$@" </dev/null >"$work/$1.log" 2>&1 &
    daemons=($! "${daemons[@]}")
    set +m
}

work=$(mktemp -d) daemons=() is_up=
trap clean_up EXIT
trap 'exit 130' INT TERM
chmod 755 "$work" # munged requires that everyone can reach its socket.
cd "$work"
mkdir bin jobs spool state

port=20000
while [[ -n $(ss -Htan "sport = :$port or sport = :$((port + 1))") ]]; do
    port=$((port + 2))
done

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SINFO_@}" "${!SCANCEL_@}"
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
# The node claims room for two of the recipe's tasks, whatever this machine has.
SlurmdParameters=config_overrides
NodeName=node NodeAddr=$address CPUs=16 RealMemory=1024
PartitionName=check Nodes=node Default=YES
CONF

mungekey --create --keyfile munge.key
start munged --foreground --socket "$work/munge.socket" --key-file "$work/munge.key" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed"
wait_for 30 has_munge || fail "munged did not start"
start slurmctld -D
start slurmd -D -N node
wait_for 60 has_idle_node || fail "the node did not come up"
is_up=yes
listening=$(ss -Hltn "sport = :$port or sport = :$((port + 1))" | awk '{ print $4 }' | sort | xargs)
[[ $listening == "$address:$port $address:$((port + 1))" ]] || fail "Slurm listens on $listening"

# This is the maltius that the jobs find. It logs each task that runs it, and fails task 3 once.
cat >bin/maltius <<WRAPPER
#!/usr/bin/env bash
[[ -z \${SLURM_ARRAY_TASK_ID-} ]] || echo "\$SLURM_ARRAY_TASK_ID" >>tasks
[[ \${SLURM_ARRAY_TASK_ID-} != 3 || -e has-failed ]] || { touch has-failed; exit 1; }
exec $(printf %q "$maltius") "\$@"
WRAPPER
chmod +x bin/maltius

submit() {
    : >tasks
    PATH=$work/bin:$PATH sh -ec "$(block 2)" >/dev/null || fail "the jobs could not be submitted"
    wait_for 600 has_no_jobs || fail "the jobs did not end within ten minutes"
}

cd jobs
block 1 >shard.sbatch
submit
shards=$(wc -l <tasks)
[[ ! -e study.csv ]] || fail "merge wrote a summary although a task failed"
grep -q "3/$shards is missing" slurm-*.out || fail "merge did not name the shard of the failed task"
submit
[[ $(<tasks) == 3 ]] || fail "the second submission computed these shards, not only 3: $(xargs <tasks)"

eval "\"\$maltius\" $study --summary whole.csv" >/dev/null
cmp whole.csv study.csv || fail "the merged summary differs from that of a single run"
echo "check-slurm passed: $shards shards, one of them resubmitted, gave the bytes of a single run"
