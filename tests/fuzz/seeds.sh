# seeds.sh - The first inputs of each target, made from the other tests. disk.h has their form.
# seed_TARGET writes them into the current folder. It needs srcdir and C2OMP.
# shellcheck shell=bash

# small BYTES FOLDER... - The C files below these folders of tests/ that are shorter than that.
small() {
    (cd "$srcdir/tests" && find "${@:2}" -name '*.c' -size "-$1c" | sort)
}

# beside NAME FILE - Adds a file to an input.
beside() {
    printf '==> %s <==\n' "$1" && cat "$2"
}

every_threshold() {
    echo "$1 --min-work=0"
}

seed_source() {
    local file
    for file in $(small 1500 golden cases) $(small 2500 rules); do
        { cat "$srcdir/tests/$file" && every_threshold //; } > "${file//\//-}"
    done
    printf '%s\n' '#include "a.h"' '#include "a.h"' 'char b[] = {' '#embed "a.h" limit(3)' '};' \
        '#if __has_include("a.h")' 'T t;' '#endif' '==> a.h <==' '#pragma once' 'typedef int T;' > headers
}

# rule_seeds RULES PROGRAM - Each rule alone, with the program and the kernel file that it names.
rule_seeds() {
    local prefix seed kernel
    prefix=$(basename "$(dirname "$1")")-$(basename "$2" .c)
    awk -v prefix="$prefix" '/^  - id:/ { close(to); to = prefix "-" ++n; print "rules:" > to }
        to { print > to }' "$1"
    for seed in "$prefix"-*; do
        kernel=$(sed -n 's/^ *file: *//p' "$seed")
        {
            every_threshold '#'
            [ ! -f "$(dirname "$1")/$kernel" ] || beside "$kernel" "$(dirname "$1")/$kernel"
            beside in.c "$2"
        } >> "$seed"
    done
}

seed_rules() {
    local rules
    for rules in "$srcdir"/tests/{rules,proposals}/*.yaml; do
        rule_seeds "$rules" "${rules%.yaml}.c"
    done
    rule_seeds "$srcdir/tests/kernels/own/rules.yaml" "$srcdir/tests/fuzz/nests.c"
    rule_seeds "$srcdir/patterns/gemm.yaml" "$srcdir/tests/fuzz/nests.c"
    awk '/^```/ { close(to); to = /yaml/ ? "docs-" ++n : ""; next } to { print > to }' \
        "$srcdir"/docs/*.md
    for rules in docs-*; do
        beside in.c "$srcdir/tests/rules/ep.c" >> "$rules"
    done
}

seed_plan() {
    local file seed flags
    for file in fuzz/nests.c $(small 900 golden/{emit,explain,options,plan,search} offload); do
        seed=${file//\//-}
        flags=(--min-work=0)
        [[ $file != offload/* ]] || flags+=(--target=gpu)
        "$C2OMP" "${flags[@]}" --save-plan="$seed" < "$srcdir/tests/$file" > /dev/null 2>&1 || continue
        # With no digests, an entry survives changes of the program.
        sed -i -e 's/ *text=.*//' -e '/^file/d' "$seed"
        { echo "# ${flags[*]}" && beside in.c "$srcdir/tests/$file"; } >> "$seed"
    done
}

# directed DIRECTIVE INNER [STATEMENT] - A program with these before its outer and inner loop.
directed() {
    cat << END
struct grid { int rows; double *cells; } whole;
double table[8][8];
#pragma acc routine seq
static double weight(int k) { return k / 2.0; }
double step(int n, double *a, double **rows, struct grid *g, double x)
{
    int i, j, k = 0, fixed[8];
    double sum = 0;
#pragma acc $1
    for (i = 0; i < n; i++) {
${2:+#pragma acc $2}
        for (j = 0; j < 8; j++) {
            ${3:-a[i * 8 + j] = x * weight(j) + table[j][0];}
        }
    }
    return sum + fixed[k] + rows[0][0] + g->cells[0];
}
END
}

directed_programs() {
    directed 'parallel loop gang copyout(a[0:8 * n]) firstprivate(x) if(n > 9) async(1)' 'loop vector(4)'
    directed 'parallel loop num_gangs(2) num_workers(2) vector_length(n) private(fixed, j) copy(sum) wait(1, 2)' \
        'loop worker reduction(+:sum)' 'fixed[j] = i; sum += fixed[j];'
    directed 'kernels loop independent collapse(2) copy(rows[:n][:8]) default(present)' '' \
        '_Pragma("acc cache(a[i:1])") rows[i][j] = a[i];'
    directed 'serial loop tile(2, *) reduction(max:sum) device_type(nvidia) seq' '' \
        'if (a[j] > sum) sum = a[j];'
    directed 'kernels copyin(g[0:1]) create(g->cells[0:n], whole.rows) deviceptr(a)' 'loop auto' \
        'g->cells[i] += a[j];'
    directed 'parallel copy(fixed, k) no_create(a[:n])' 'loop gang reduction(+:fixed[0:8])' \
        $'fixed[j]++;\n#pragma acc atomic capture\na[j] = k++;'
    directed 'data copy(a[0:8 * n]) present(table) attach(g->cells)' 'parallel loop'
    directed 'host_data use_device(a) if_present' 'update self(a[i:1]) device(x) async'
    directed 'enter data copyin(a[:n], whole) wait(devnum: 0 : queues: 1)' 'exit data delete(a[:n]) finalize'
    directed 'init device_type(host) device_num(0)' 'set default_async(1)' '_Pragma("acc wait(1) async")'
    directed 'declare copyin(fixed)' 'routine(weight) seq'
}

seed_openacc() {
    local file
    directed_programs | awk '/^struct grid/ { close(to); to = "directed-" ++n } { print > to }'
    for file in $(small 3000 .); do
        ! grep -q '\(pragma \|Pragma("\)acc' "$srcdir/tests/$file" ||
            cp "$srcdir/tests/$file" "file${file//\//-}"
    done
    for file in *; do
        every_threshold // >> "$file"
        { cat "$file" && echo '// --target=gpu'; } > "$file-on-device"
    done
}

# model TARGET KIND WIDTH... - With no `end`, which the target adds. It covers every nest.
model() {
    printf 'c2omp-model 1\nmachine "made up"\ntarget %s\nthreads 4\nkind %s\n' "$1" "$2"
    [ $# = 2 ] || awk -F '"' -v layers="${*:3}" '/^FEATURE/ { name[++features] = $2 }
        END {
            for (i = 0; i < 2 * features; i++)
                print "input", (i < features ? "" : "log-") name[i % features + 1], "1 9 -99 99"
            print "layers", layers
            width[0] = 2 * features
            for (layer = 1; layer <= split(layers, widths, " "); layer++)
                for (unit = 0; unit < (width[layer] = widths[layer]); unit++) {
                    printf "unit"
                    for (i = 0; i <= width[layer - 1]; i++) printf " %g", (i * 7 + unit) % 5 / 10 - 0.2
                    print ""
                }
        }' "$srcdir/emitter/model/features.def"
    [ "$1" = cpu ] || echo '# --target=gpu'
    beside in.c "$srcdir/tests/fuzz/nests.c"
}

seed_model() {
    model cpu analytic > analytic
    model cpu linear 1 > linear
    model cpu network 2 3 1 > network
    model gpu network 2 1 > device
}
