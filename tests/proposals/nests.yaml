rules:
  - id: unscaled
    message: a kernel that takes no factor
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $TO[$I] = $K * $FROM[$I];
    kernel:
      file: vectors.c
      call: scale(start($TO), start($FROM), 3, count($I))
      requires:
        - type: [$TO, real, float]
  - id: single
    message: a kernel of less precision
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S += $A[$I] * $B[$I];
    kernel:
      file: vectors.c
      types: [float]
      call: $S += dot(start($A), start($B), count($I))
  - id: add
    message: a kernel that its author doubts
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] += $ALPHA * $X[$I];
    kernel:
      file: vectors.c
      propose: true
      call: axpy(count($I), $ALPHA, start($X), stride($X, $I), start($Y), stride($Y, $I))
      requires:
        - holds: count($I) > 4
