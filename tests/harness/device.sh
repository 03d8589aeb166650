# device.sh - Builds and runs for clang's host device, which has memory of its own.
# shellcheck shell=bash

# find_device - Sets `device_cc`, if some clang can build for it.
find_device() {
    local clang libraries
    clang=$(find_clang) || return 1
    libraries=$("$clang" -print-resource-dir)/../..
    device_cc=("$clang" -O1 -gdwarf-4 -ffp-contract=off -fopenmp
        "-fopenmp-targets=$("$clang" -dumpmachine)" "-Wl,-rpath,$libraries")
    printf 'int main(void) {\n#pragma omp target\n{}\n}\n' > "$scratch/probe.c"
    "${device_cc[@]}" "$scratch/probe.c" -o "$scratch/probe" 2> /dev/null &&
        on_device "$scratch/probe" 2>&1 | grep -q 'Launching kernel'
}

# on_device COMMAND... - Standard error gets the runtime's log. Fresh memory holds rubbish.
on_device() {
    OMP_NUM_THREADS=2 OMP_TARGET_OFFLOAD=mandatory MALLOC_PERTURB_=165 LIBOMPTARGET_INFO=48 \
        timeout 300 "$@"
}

# launches LOG - Of the program's own regions.
launches() {
    grep -a 'Launching kernel' "$1" | grep -vc c2omp_device
}

# bytes_moved LOG to|from
bytes_moved() {
    awk -F 'Size=' -v way="$2" '$0 ~ (way == "to" ? "host to device" : "device to host") {
        sum += $2 } END { printf "%d\n", sum }' "$1"
}

# check_offload_marks - Holds report.json against the file `marks`.
# A loop's line says `expect: offload`, or `expect: host "words of the reason"`.
check_offload_marks() {
    local line wanted answer
    while IFS=: read -r line wanted; do
        answer=$(jq -r --argjson line "$line" \
            '[.loops[] | select(.line == $line)][0] | "\(.action): \(.reason)"' report.json)
        case $wanted in
        *offload) [[ $answer = offload:* ]] ;;
        *) wanted=${wanted#*\"} && [[ $answer != offload:* && $answer = *"${wanted%\"}"* ]] ;;
        esac || die "line $line: $answer"
    done < <(grep -anoE 'expect: (offload|host "[^"]*")' marks)
}

for_nvidia=(-O1 -fopenmp -no-pie -fcf-protection=none -fno-stack-protector -foffload=nvptx-none
    -foffload-options=nvptx-none=-misa=sm_80 -foffload-options=-lm)

# find_nvidia - After find_device: can gcc link for it?
find_nvidia() {
    gcc "${for_nvidia[@]}" "$scratch/probe.c" -o "$scratch/probe" 2> /dev/null
}
