# Rules as a user would write them. Where a call passes no stride, the kernel needs dense data.
rules:
  - id: dot
    message: a sum of products
    severity: INFO
    languages: [c]
    metadata: {tags: [dot]}
    pattern: |
      for ($I = $_; $I < $_; $I++)
        $S += $ALPHA * $X[$I] * $Y[$I];
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: $S = dot($S, count($I), $ALPHA, $X, stride($X, $I), $Y, stride($Y, $I))

  - id: total
    message: the sum of a matrix
    severity: INFO
    languages: [c]
    metadata: {tags: [total]}
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          $S += $A[$I][$J];
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: total(&$S, count($I), count($J), $A)

  - id: axpy
    message: a multiple of one vector is added to another
    severity: INFO
    languages: [c]
    metadata: {tags: [axpy]}
    pattern: |
      for ($I = $_; $I < $_; $I++)
        $Y[$I] += $ALPHA * $X[$I];
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: axpy(count($I), $ALPHA, $X, $Y)

  - id: matvec
    message: a matrix times a vector
    severity: INFO
    languages: [c]
    metadata: {tags: [matvec]}
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          $Y[$I] += $ALPHA * $A[$I][$J] * $X[$J];
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: matvec(count($I), count($J), $ALPHA, $A, stride($A, $I), $X, $Y, stride($Y, $I))

  - id: stencil
    message: four neighbours
    severity: INFO
    languages: [c]
    metadata: {tags: [stencil]}
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          $B[$I][$J] = $W * ($A[$I - 1][$J] + $A[$I + 1][$J] + $A[$I][$J - 1] + $A[$I][$J + 1]);
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: stencil(count($I), count($J), $W, $A, stride($A, $I), $B, stride($B, $I))

  - id: clip
    message: a vector is kept above a line
    severity: INFO
    languages: [c]
    metadata: {tags: [clip]}
    pattern: |
      for ($I = $FIRST; $I < $_; $I++)
        $Y[$I] = $X[$I] > $SLOPE * $I + $BASE ? $X[$I] : $SLOPE * $I + $BASE;
    kernel:
      file: kernels.c
      types: [double, float, int]
      exact: true
      call: clip($FIRST, count($I), $SLOPE, $BASE, $X, stride($X, $I), $Y, stride($Y, $I))
