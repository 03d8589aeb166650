#!/bin/bash
# calibrate.sh - `c2omp calibrate`, and what --model does with its result.
# Times are made up by tests/tuning/compiler.sh, but for the last tests, which judge no time.
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$(dirname "$0")/harness/trials.sh"
. "$(dirname "$0")/harness/device.sh"

export CC="sh $srcdir/tests/tuning/compiler.sh"
few=('--families=saxpy,dot' --hold-out=dot --threads=2)

vectors() {
    cat << END
void scale(int n, double *restrict a, const double *restrict b, const double *restrict c)
{
    for (int i = 0; i < ${1:-n}; i++)
        a[i] += b[i] * c[i] + 0.5;
}
END
}

# learns START - Makes $scratch/START.model, for a machine on which a team takes that long to start.
learns() {
    START=$1 ends 0 calibrate "${few[@]}" --trials=12 -o "$scratch/$1.model"
    grep -qE '^kernel 12 \(dot\): [0-9]+ samples so far; [0-9]+ s left$' err || die "$(cat err)"
    contains out "Families held out: "
    contains out "model        RMSE (ms)  mean error  median error  mean regret  worst regret"
    [ "$(grep -cE '^(network|linear|analytic) +[0-9.]+ +[0-9.]+% +[0-9.]+% +[0-9.]+ +[0-9.]+$' out)" = 6 ] || die "$(cat out)"
    grep -qE '^kind (network|linear)$' "$scratch/$1.model" || die "$(cat out)"
    grep -qE '^machine ".*; pretended compiler; -O2"$' "$scratch/$1.model" || die "no machine"
}

# threshold_is ABOUT OPTION... - Within a factor of 3.
threshold_is() {
    local least
    succeeds --dump=options "${@:2}" in.c
    least=$(sed -n 's/^    threads, if n >= //p' out)
    ((least * 3 > $1 && least < $1 * 3)) || die "not about $1: $(cat out)"
}

# In nanoseconds, SIMD takes n / 2 and threads n / 4 + START. They gain 30% from n = 7.4 START on.
sets_thresholds() {
    vectors > in.c
    threshold_is 1500 --model="$quick"
    threshold_is 370000 --model="$slow"
    succeeds --min-work=5000 in.c
    mv out wanted
    succeeds --min-work=5000 --model="$slow" in.c
    cmp out wanted
}

# plans WORDS OPTION...
plans() {
    succeeds --dump=plan "${@:2}" in.c
    grep -q ": $1\$" out || die "not $1 with ${*:2}: $(cat out)"
}

chooses_plans() {
    vectors 8000 > in.c
    plans simd && plans "threads and simd" --model="$quick"
    vectors 100000 > in.c
    plans "threads and simd" && plans simd --model="$slow"
    succeeds --dump=search --model="$slow" in.c
    contains out "again, by the learned model"
}

defers_outside_its_range() {
    vectors 2000000000 > in.c
    cat "$srcdir/tests/tuning/nests.c" >> in.c
    succeeds in.c
    mv out wanted
    succeeds --model="$slow" in.c
    cmp out wanted || exit
    succeeds --dump=search --model="$slow" in.c
    contains out "the learned model defers: 'outer' is outside its range"
}

is_the_first_guess_of_tune() {
    vectors 100000 > in.c
    ends 0 tune in.c --model="$slow" --threads=2 --rounds=1 --trials=1 --timer=^seconds \
        --build "test -s in.c && ! grep -q ^#error.this in.c" --run "test -s in.c && ! grep -q ^#error.this in.c && echo same && echo seconds 1"
    mv out tuned.c
    succeeds --model="$slow" in.c
    cmp out tuned.c && lacks out "omp parallel"
}

resumes_and_retrains() {
    export BUILDS=$PWD/builds
    ends 0 calibrate "${few[@]}" --trials=2 -o parts
    truncate -s -5 parts.csv # as if it had been killed while it wrote the second kernel
    ends 0 calibrate "${few[@]}" --trials=2 -o parts
    contains err "going on from the "
    [ "$(wc -l < builds)" = 4 ] || die "$(wc -l < builds) builds"
    ends 0 calibrate "${few[@]}" --trials=3 -o whole --samples=all.csv
    cmp parts.csv all.csv && cmp parts whole || exit
    CC=false ends 0 calibrate --retrain --hold-out=dot --samples=all.csv -o again
    cmp again whole || exit
    ends 1 calibrate "${few[@]}" --threads=3 -o parts
    contains err "'parts.csv' was measured with --target=cpu --threads=2 --seed=1 on "
    cmp parts.csv all.csv
}

keeps_its_samples_at_an_interruption() {
    cat > launcher << 'END'
mkdir 1 2> /dev/null || mkdir 2 2> /dev/null || { kill -TERM "$(cat pid)"; exec sleep 60; }
exec "$@"
END
    mkdir tmp
    sh -c 'echo $$ > pid; exec "$@"' sh "$C2OMP" calibrate --scratch=tmp --launcher "sh launcher" -o m 2> err
    [ $? = 143 ] || die "$(cat err)"
    contains err "interrupted; 'm.csv' has $(($(wc -l < m.csv) - 2)) samples"
    contains m.csv "saxpy,0,"
    only_files 1 2 err launcher m.csv pid tmp && [ -z "$(ls tmp)" ]
}

# Here the analytic model is given the true times.
says_when_the_network_loses() {
    awk -F , -v OFS=, 'NR > 2 { $8 = $7 } NR <= 2 || $2 < 1' "$slow.csv" > m.csv
    ends 0 calibrate --retrain --hold-out=dot -o m
    contains out "The network does not beat the analytic model, which is kept instead."
    vectors 100000 > in.c
    plans "threads and simd" --model=m
}

# damaged TEXT SCRIPT
damaged() {
    sed "$2" "$slow" > m
    fails 1 "$1" --model=m in.c
}

refuses_damaged_models() {
    vectors > in.c
    damaged "'m' is not a model" 1d
    damaged "m:1:13: error: this c2omp reads only models of version 1" '1s/1/2/'
    damaged "m:3:8: error: the model is damaged: expected 'cpu' or 'gpu'" 3s/cpu/fpga/
    damaged "expected a whole number from 1 to 4096" '4s/2/0/'
    damaged "expected the input 'outer'" '/^input outer/d'
    damaged "expected a number from -1e+06 to 1e+06" 's/^unit [^ ]*/unit nan/'
    damaged "expected 'unit' and" 's/^unit [^ ]*/unit/'
    damaged "its checksum does not fit" 's/^unit [^ ]*/unit 0.5/'
    damaged "the model 'm' is cut short" '/^unit/,$d'
    damaged "expected nothing after 'end'" '$p'
    fails 1 "missing" --model=missing in.c
    fails 2 "would overwrite an input" --model="$slow" in.c -o "$slow"
    sed '/^#/d; s/$/\r/' "$slow" > m
    succeeds --model=m in.c
}

refuses_bad_input() {
    echo precious > notes
    fails 2 "calibrate needs -o" calibrate
    fails 2 "takes no FILE" calibrate notes -o m
    fails 2 "'notes' is not a model, so it is not overwritten" calibrate -o notes
    fails 2 "need different files" calibrate -o m --samples=./m
    fails 2 "there is no family 'saxby', but only saxpy, " calibrate -o m --hold-out=dot,saxby
    fails 1 "cannot write 'nowhere/m'" calibrate -o nowhere/m
    fails 1 "'notes' holds no samples" calibrate -o m --samples=notes
    sed '4s/,[^,]*$/,-1/' "$slow.csv" > bad.csv
    fails 1 "the samples are damaged: expected a number" calibrate --retrain -o m --samples=bad.csv
    contains err "bad.csv:4:"
    fails 1 "too few kernels to train" calibrate --retrain --hold-out=all -o m --samples="$slow.csv"
    CC=false fails 1 "kernel 0 of the family 'saxpy' does not build" calibrate -o m
    [ "$(cat notes)" = precious ] && [ ! -e m ]
}

variants_of() {
    sed 1,2d "$1" | cut -d, -f6 | sort -u | xargs
}

all_variants="collapsed collapsed-swapped combined combined-swapped host split split-swapped"

chooses_a_device_variant() {
    QUICK="teams distribute parallel for defaultmap" ends 0 calibrate --target=gpu --threads=2 \
        --families=laplace --trials=6 -o m
    [ "$(variants_of m.csv)" = "$all_variants" ] || die "$(variants_of m.csv)"
    cat > in.c << 'END'
void blur(int n, int m, double *restrict a, const double *restrict b)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
            a[i * m + j] = 0.5 * (b[(i - 1) * m + j] + b[(i + 1) * m + j]) * b[i * m + j] +
                           0.25 * (b[i * m + j - 1] + b[i * m + j + 1]);
}
END
    plans "on the device (collapsed), or else threads" --target=gpu
    plans "on the device (combined.*), or else threads" --target=gpu --model=m
    plans "on the device (split), or else threads" --target=gpu --model=m --variant=split
    "$C2OMP" --model=m in.c 2> err > out
    contains err "'m' is a model of a device"
}

# times_for_real FAMILIES COUNT OPTION...
times_for_real() {
    OMP_PROC_BIND=false ends 0 calibrate --threads=2 --families="$1" --trials="$2" -o m "${@:3}"
    [ "$(sed 1,2d m.csv | cut -d, -f1 | sort -u | wc -l)" = "$2" ] || die "$(cat err)"
}

every_family_has_plans() {
    local families=("$srcdir"/calibration/families/*.c)
    ends 1 calibrate --trials=${#families[@]} --hold-out=all -o m
    [ "$(sed 1,2d m.csv | cut -d, -f1 | sort -u | xargs)" = "$(basename -s .c "${families[@]}" | xargs)" ]
}

runs_on_the_host_device() {
    CC=${device_cc[0]} CFLAGS=${device_cc[*]:1} OMP_TARGET_OFFLOAD=mandatory \
        times_for_real laplace,saxpy 2 --target=gpu --hold-out=saxpy
    [ "$(variants_of m.csv)" = "$all_variants" ] || die "$(variants_of m.csv)"
    contains m "target gpu"
    rm m.csv
    CC=${device_cc[0]} fails 1 "finds no device" calibrate --target=gpu --families=saxpy -o m
}

run() {
    check "$1" "$1"
}

quick=$scratch/2e-7.model slow=$scratch/5e-5.model
if [ "${THOROUGH:-}" != only ]; then
    check "learns a quick machine" learns 2e-7
    check "learns a slow machine" learns 5e-5
    in_parallel run sets_thresholds chooses_plans defers_outside_its_range \
        is_the_first_guess_of_tune resumes_and_retrains keeps_its_samples_at_an_interruption \
        says_when_the_network_loses refuses_damaged_models refuses_bad_input chooses_a_device_variant
    ! runs_outputs || CC=cc check "real times" times_for_real hash,clip 2 --hold-out=clip
fi
if [ -n "${THOROUGH:-}" ]; then
    check "every family" every_family_has_plans
    if find_device; then
        check "on the host device" runs_on_the_host_device
    else
        lacking "clang's host device"
    fi
fi
finish
