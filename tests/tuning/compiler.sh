#!/bin/sh
# compiler.sh ARGUMENT... - Stands in for $CC under `c2omp calibrate`. The program that it "builds"
# makes up its times: a nanosecond for each element, halved by SIMD and by threads, plus $START
# seconds if it has threads. On a device, only the variant with the text $QUICK gains.
[ "$1" != --version ] || exec echo "pretended compiler"
case " $* " in *" -c "*) exit ;; esac
[ -z "${BUILDS:-}" ] || echo build >> "$BUILDS"
plans=$(awk -v start="${START:-1e-6}" -v quick="${QUICK:-collapse(2)}" '
    function finish() { printf "%g %g ", device ? (gains ? 0.1 : 3) : 1 / (1 + simd) / (1 + team), team * start }
    FNR == 1 { if (NR > 1) finish(); simd = team = device = gains = 0 }
    /pragma omp.* simd/ { simd = 1 }
    /pragma omp parallel/ { team = 1 }
    /pragma omp target teams/ { team = device = 1; gains = gains || index($0, quick) }
    END { finish() }' plan-*.c)
cat > a.out << END
#!/bin/sh
printf '%s\n' "\$@" | awk -F , -v plans="$plans" '{
    count = split(plans, terms, " ")
    for (i = 1; i < count; i += 2) printf "%g ", 1e-9 * \$4 * terms[i] + terms[i + 1]
    print "" }'
END
chmod +x a.out
