#!/bin/bash
# openacc-device.sh - OpenACC with --target=gpu, on a device with memory of its own; and the routines.
# The programs of tests/openacc/device check themselves. docs/testing.md lists their marks.
# shellcheck disable=SC2086 # $flags is several words
. "$(dirname "$0")/harness/common.sh"
. "$(dirname "$0")/harness/command.sh"
. "$srcdir/tests/harness/device.sh"

programs=$srcdir/tests/openacc/device

# refuses MESSAGE LINE...
refuses() {
    printf '%s\n' "${@:2}" > in.c
    fails 1 "$1" --target=gpu in.c
    grep -qE '^in.c:[0-9]+:[0-9]+: error: ' err || die "not located: $(cat err)"
}

# in_region MESSAGE DECLARATIONS DIRECTIVE STATEMENT
in_region() {
    refuses "$1" "#include <openacc.h>" "$2" "void f(double *p, int n) {" "#pragma acc $3" "$4" "}"
}

refusals() {
    local item="struct item { int flag : 1; double *v; } *items;"
    in_region "uses the global 'g' in a function" "int g; int get(void) { return g; }" serial "n = get();"
    in_region "uses the global 'g' in a function" "static int g; void set(void) { g = 1; }" serial "set();"
    in_region "the global 'n', which is out of sight" "static int n; int get(void) { return n; }" serial "get();"
    in_region "has the static local 'k'" "int next(void) { static int k; return k++; }" serial "next();"
    in_region "uses the thread-local 't'" "__thread int t;" serial "n = t;"
    in_region "calls through a pointer" "int (*get)(void);" serial "n = get();"
    in_region "calls 'acc_malloc'" "" serial "p = acc_malloc(8);"
    in_region "has the directive 'wait'" $'void g(void) {\n#pragma acc wait\n}' serial "g();"
    in_region "an 'atomic' statement of a form" $'void g(long double *x) {\n#pragma acc atomic\n++*x;\n}' \
        serial "g(0);"
    in_region "clause 'copy': 'items[0:n].v[0:n]' cannot go to a device" "$item" \
        "data copy(items[0:n].v[0:n])" ";"
    in_region "it is a bit-field" "$item" "data copy(items->flag)" ";"
    in_region "its length is not known" "extern int open[];" "data copy(open)" ";"
    in_region "clause 'use_device': it takes whole variables" "$item" "host_data use_device(items->v)" ";"
    in_region "'p' is changed here and read afterwards" "" kernels "p++; *p = 0;"
    in_region "'teams' is a macro" "#define teams 4" serial ";"
    in_region "clause 'create': 'g' outlives the function" "int g;" "declare create(g)" ";"
    in_region "the OpenACC routine 'acc_get_cuda_stream' is not supported" "" wait "acc_get_cuda_stream(n);"
    refuses "clause 'copy': 'declare' takes it only inside" "int g;" "#pragma acc declare copy(g)"
    refuses "'g[0:4]' does not exist when the program starts" "int *g;" "#pragma acc declare create(g[0:4])"
    printf '#include <openacc.h>\nvoid f(void *p) { acc_unmap_data(p); }\n' > in.c
    fails 1 "in.c:2:19: error: 'acc_unmap_data' needs a device" in.c
}

# warnings_for STATEMENT - How many it draws, between one `enter data` and a `copyout`.
warnings_for() {
    printf '%s\n' "#include <openacc.h>" "void g(int *); int f(int n) { int a[4] = {0};" \
        "#pragma acc enter data copyin(a)" "$1" "#pragma acc exit data copyout(a)" "return *a; }" |
        "$C2OMP" --target=gpu 2>&1 > /dev/null | grep -c "warning: 'a' is not copied back here"
}

lost_copies() {
    local again="acc_create(a, sizeof a);" statement
    [ "$(warnings_for "$again")" = 1 ] || die "no warning"
    for statement in "" "if (n) $again" "$again g(a);" "$again acc_delete(a, sizeof a);"; do
        [ "$(warnings_for "$statement")" = 0 ] || die "a warning for '$statement'"
    done
}

# bare_warnings PARAMETERS [STATEMENT] - How many `copy(a)` draws.
bare_warnings() {
    printf '%s\n' "void f(int n, $1) { ${2:-}" "#pragma acc serial copy(a)" "a[0] = 1; }" |
        "$C2OMP" --target=gpu 2>&1 > /dev/null | grep -c "warning: 'a' is a pointer"
}

bare_pointers() {
    [ "$(bare_warnings 'int a[n]')$(bare_warnings 'int a[4]' 'n++;')" = 00 ] || die "one for an array"
    [ "$(bare_warnings 'int *a')$(bare_warnings 'int a[]')$(bare_warnings 'int (*a)')" = 111 ] ||
        die "none for a pointer"
    [ "$(bare_warnings 'int a[n]' 'n--;')$(bare_warnings 'int a[4]' 'a++;')" = 11 ] ||
        die "a length that no longer holds is taken"
    [ "$(bare_warnings 'int *a' $'\n#pragma acc enter data copyin(a[0:n])')" = 0 ] ||
        die "one although a section is named"
}

chosen_types() {
    printf 'void f(void) {\n#pragma acc set device_type(%s)\n}\n' host > host.c
    sed s/host/nvidia/ host.c > maker.c
    sed s/host/default/ host.c > usual.c
    "$C2OMP" --target=gpu host.c 2>&1 | grep -q "run on the host in spite" || die "none for host"
    "$C2OMP" --target=gpu maker.c 2>&1 | grep -q "passes for that type" || die "none for a maker"
    ! "$C2OMP" --target=gpu usual.c 2>&1 | grep warning: || die "one for the default"
}

# Its maps would overwrite the copies that another file's directives keep on the device.
file_without_directives() {
    echo "void f(double *restrict a, int n) { for (int i = 0; i < n; i++) a[i] = i; }" > in.c
    "$C2OMP" --target=gpu --min-work=0 in.c > alone.c && grep -q 'omp target' alone.c ||
        die "it is not offloaded even without -fopenacc"
    "$C2OMP" --target=gpu --min-work=0 -fopenacc in.c > out.c || die "c2omp fails"
    ! grep 'omp target' out.c || die "it is offloaded"
}

only_what_is_used() {
    printf '%s\n' "#include <openacc.h>" "static int acc_count;" \
        "int f(void *p) { acc_pcopyin(p, 1); return acc_count; }" \
        "#ifdef LATER" "void g(void) { acc_wait_all(); }" "#endif" > in.c
    "$C2OMP" in.c > out.c || die "c2omp fails"
    [ "$(grep -o '^c2omp_acc_FUNCTION [^(]*' out.c | grep -o 'acc_[a-z_]*$' | xargs)" = \
        "acc_copyin acc_wait_all acc_pcopyin" ] || die "it has: $(cat out.c)"
}

# Every routine of the header that is provided, in C89, for the target and in each kind of build.
all_routines_build() {
    local name compiler
    {
        echo "#include <openacc.h>"
        echo "void (*routines[])(void) = {"
        sed '/OpenMP has nothing/,$d' "$srcdir/lexer/include/openacc.h" | grep -o 'acc_[a-z0-9_]*(' |
            while read -r name; do
                [[ $1 = cpu && $name = *map_data* ]] || echo "(void (*)(void))${name%(},"
            done
        echo "};"
        echo "int main(void) { acc_set_default_async(3); return acc_get_default_async() != 3 ||"
        echo "acc_get_device_type() != acc_device_host || acc_copyin(routines, 1) != routines; }"
    } > in.c
    "$C2OMP" "--target=$1" -std=c89 in.c > out.c || die "c2omp fails"
    runs_outputs || return 0
    for compiler in gcc "gcc -fopenmp -foffload=disable" ${THOROUGH:+"${device_cc[0]} -fopenmp"}; do
        $compiler -std=c89 -pedantic -Wall -Wextra -Werror -c out.c || die "$compiler fails"
        ! nm -g out.o | grep ' acc_' || die "$compiler: these could bind to another library"
        [[ $compiler != gcc* ]] || { $compiler out.o -o out && ./out; } || die "$compiler: it is wrong"
    done
}

check_stops() {
    local argument message
    while read -r argument message; do
        on_device ./device "$argument" 2> log
        [ $? = 1 ] && grep -aF "$message" log | grep -q '^OpenACC error' ||
            die "fault $argument: $(grep -av 'device [0-9] info' log)"
    done < <(sed -n 's|^// stops: ||p' marks)
}

check_other_builds() {
    gcc -c -O1 -fopenmp -foffload=disable -Wall -Wextra -Werror $flags out/*.c || die "gcc warns"
    if [[ $(header also marks) = *host* ]]; then
        gcc -fopenmp -foffload=disable $flags out/*.c -o host -lm && OMP_NUM_THREADS=3 ./host ||
            die "it fails with no device"
    fi
    if [[ $(header also marks) = *nvidia* && -n ${THOROUGH:-} ]] && find_nvidia; then
        gcc -w "${for_nvidia[@]}" -foffload-options=-latomic $flags out/*.c -o nvidia -lm ||
            die "it does not link for NVIDIA"
    fi
}

check_program() {
    mkdir in
    if [ -d "$1" ]; then cp "$1"/* in; else cp "$1" in; fi
    cat in/*.c > marks
    flags="-I$programs $(header flags marks)"
    local options=(--target=gpu --min-work=0 "-I$programs")
    (cd in && "$C2OMP" "${options[@]}" --out-dir ../out --report=../report.json -- *.c 2> ../said) ||
        die "c2omp fails: $(cat said)"
    (cd out && "$C2OMP" "${options[@]}" --out-dir ../again -- *.c) && diff -ru out again ||
        die "a second translation changes the output"
    [ -d "$1" ] || check_offload_marks
    ! grep -q c2omp_gemm out/*.c || die "a device's function has the host's kernel"
    runs_outputs || return 0
    "${device_cc[@]}" -O0 -Wall -Wextra -Werror $flags out/*.c -o device -lm || die "it does not build"
    OMP_NUM_TEAMS=2 on_device ./device 2> log || die "$(grep -av 'device [0-9] info' log)"
    check_stops
    check_other_builds
}

check_one() {
    check "${1#"$srcdir"/}" check_program "$1"
}

check "what a device cannot do" refusals
check "a copyout that copies nothing" lost_copies
check "pointers with no section" bare_pointers
check "warnings for set device_type" chosen_types
check "a file with no directive, under -fopenacc" file_without_directives
check "only the routines that are used" only_what_is_used
if have gcc && have jq && have nm && find_device; then
    check "the routines for the host" all_routines_build cpu
    check "the routines for a device" all_routines_build gpu
    in_parallel check_one "$programs"/*.c "$programs/library"
else
    lacking "gcc, jq, nm and clang's host device"
fi
finish
