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
