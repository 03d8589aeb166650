# The pattern is matched against each nest's normal form, so it covers every loop order, flat and
# transposed arrays, sums kept in a temporary, and a C that is first cleared or scaled.
rules:
  - id: gemm
    message: matrix multiply
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          for ($K = $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float]
      least-count: 8
      call: |
        c2omp_gemm(count($I), count($J), count($K), $ALPHA,
                   start($A), stride($A, $I), stride($A, $K),
                   start($B), stride($B, $K), stride($B, $J),
                   start($C), stride($C, $I), stride($C, $J))
