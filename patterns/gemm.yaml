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
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 8
      call: |
        c2omp_gemm(count($I), count($J), count($K), $ALPHA,
                   start($A), stride($A, $I), stride($A, $K),
                   start($B), stride($B, $K), stride($B, $J),
                   start($C), stride($C, $I), stride($C, $J))

  - id: gemm-lower
    message: matrix product into a lower triangle
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $I + $_; $J++)
          for ($K = $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 16
      call: |
        c2omp_gemm_triangle(0, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            start($C), stride($C, $I), stride($C, $J))

  - id: gemm-upper
    message: matrix product into an upper triangle
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $I + $_; $J < $_; $J++)
          for ($K = $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 16
      call: |
        c2omp_gemm_triangle(1, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            start($C), stride($C, $I), stride($C, $J))

  - id: gemm-lower-pair
    message: two matrix products into a lower triangle
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $I + $_; $J++)
          for ($K = $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J] + $BETA * $D[$I][$K] * $E[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 16
      call: |
        c2omp_gemm_triangle_pair(0, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            $BETA, start($D), stride($D, $I), stride($D, $K),
            start($E), stride($E, $K), stride($E, $J),
            start($C), stride($C, $I), stride($C, $J))

  - id: gemm-upper-pair
    message: two matrix products into an upper triangle
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $I + $_; $J < $_; $J++)
          for ($K = $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J] + $BETA * $D[$I][$K] * $E[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 16
      call: |
        c2omp_gemm_triangle_pair(1, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            $BETA, start($D), stride($D, $I), stride($D, $K),
            start($E), stride($E, $K), stride($E, $J),
            start($C), stride($C, $I), stride($C, $J))

  - id: gemm-by-lower
    message: matrix product with a lower triangular factor
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          for ($K = $_; $K < $I + $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 32
      call: |
        c2omp_gemm_by_triangle(0, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            start($C), stride($C, $I), stride($C, $J))

  - id: gemm-by-upper
    message: matrix product with an upper triangular factor
    severity: INFO
    languages: [c]
    metadata:
      tags: [gemm, linear-algebra]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          for ($K = $I + $_; $K < $_; $K++)
            $C[$I][$J] += $ALPHA * $A[$I][$K] * $B[$K][$J];
    kernel:
      file: gemm.c
      types: [double, float, int, unsigned int, long, unsigned long, long long, unsigned long long]
      least-count: 32
      in-place: true
      call: |
        c2omp_gemm_by_triangle(1, count($I), count($J), count($K),
            $ALPHA, start($A), stride($A, $I), stride($A, $K),
            start($B), stride($B, $K), stride($B, $J),
            start($C), stride($C, $I), stride($C, $J))
