# device.sh - The contestants that run on a device, and the proof that there is one.
# shellcheck shell=bash disable=SC2154 # run.sh and build() set the variables

device_contestants=(naive whole combined split collapsed combined-swapped split-swapped
    collapsed-swapped gpu)
for_nvidia=(-no-pie -fcf-protection=none -fno-stack-protector -foffload=nvptx-none
    -foffload-options=nvptx-none=-misa=sm_80 -foffload-options=-lm)
witness=("$here/../gpu/witness.c" "-Wl,--wrap=main,--wrap=omp_target_alloc")

# Sets `device_cc`, or ends the run if what it builds finds no device.
require_device() {
    local clang=${CLANG:-$(compgen -c clang | grep -E '^clang(-[0-9]+)?$' | sort -ruV | sed -n 1p)}
    if [ -n "${DEVICE_CC:-}" ]; then
        read -ra device_cc <<< "$DEVICE_CC"
    elif [ -n "${STAND_IN:-}" ]; then
        command -v "$clang" > /dev/null || die "STAND_IN needs clang"
        device_cc=("$clang" "-fopenmp-targets=$("$clang" -dumpmachine)"
            "-Wl,-rpath,$("$clang" -print-resource-dir)/../..")
    else
        device_cc=(gcc "${for_nvidia[@]}")
    fi
    printf '#include <omp.h>\nint main(void) { return !omp_target_alloc(1, %s); }\n' \
        'omp_get_default_device()' > "$scratch/probe.c"
    "${device_cc[@]}" -fopenmp "$scratch/probe.c" "${witness[@]}" -lm -o "$scratch/probe" \
        2> "$scratch/said" || die "no GPU: ${device_cc[*]} fails: $(cat "$scratch/said")"
    "$scratch/probe" 2> "$scratch/said" || die "no GPU: $(cat "$scratch/said")"
}

build_for_device() {
    local own_flags
    read -ra own_flags <<< "--target=gpu ${setting[c2omp]}"
    case $contestant in
    gpu) ;;
    naive) own_flags+=(--keep-data=no --stream=off) ;;
    whole) own_flags+=(--stream=off) ;;
    *) own_flags+=("--variant=$contestant") ;;
    esac
    build_translation "${device_cc[@]}" "${witness[@]}"
}
