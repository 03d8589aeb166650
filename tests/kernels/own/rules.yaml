# A user's strict rules, for tests/cases/kernels/own_*.c. Each kernel differs in its own way from
# what a program is likely to have.
rules:
  - id: dot
    message: only dense doubles, counted in an int
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S += $X[$I] * $Y[$I];
    kernel:
      file: plain.c
      call: $S += dot(count($I), $X, $Y)
  - id: axpy
    message: any stride, and float or double
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] += $ALPHA * $X[$I];
    kernel:
      file: generic.c
      types: [double, float]
      exact: true
      call: axpy(count($I), $ALPHA, $X, stride($X, $I), $Y, stride($Y, $I))
  - id: matrix-vector
    message: a dense matrix, and no scale
    severity: INFO
    languages: [c]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          $Y[$I] += $ALPHA * $A[$I][$J] * $X[$J];
    kernel:
      file: plain.c
      call: matrix_vector(count($I), count($J), $A, $X, $Y)
  - id: five-point
    message: offsets, an addend and rows with a border
    severity: INFO
    languages: [c]
    pattern: |
      for ($I = $_; $I < $_; $I++)
        for ($J = $_; $J < $_; $J++)
          $B[$I][$J] = $W * ($A[$I - 1][$J] + $A[$I + 1][$J] + $A[$I][$J - 1] + $A[$I][$J + 1]) + $C;
    kernel:
      file: plain.c
      call: five_point(count($I), count($J), $W, $C, $A, stride($A, $I), $B, stride($B, $I))
  - id: raise
    message: a choice
    severity: INFO
    languages: [c]
    pattern: |
      for ($I = $_; $I < $_; $I++) $Y[$I] = $X[$I] > $FLOOR ? $X[$I] : $FLOOR;
    kernel:
      file: plain.c
      call: raise_to(count($I), $FLOOR, $X, $Y)
  - id: map
    message: any pure function
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] = $F($X[$I]);
    kernel:
      file: plain.c
      call: map(count($I), $F, $X, $Y)
  - id: ramp
    message: an index in the value, and named bounds
    severity: INFO
    languages: [c]
    pattern: for ($I = $FIRST; $I < $END; $I++) $Y[$I] = $STEP * $I;
    kernel:
      file: plain.c
      call: ramp($FIRST, $END, $STEP, start($Y))
  - id: parity
    message: integers, in fours, through the target's address
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S ^= $X[$I];
    kernel:
      file: plain.c
      call: parity(count($I) / 4, $X, &$S)
      requires:
        - type: [$X, unsigned int]
        - holds: count($I) % 4 == 0
  - id: difference
    message: two inputs that must not overlap
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Z[$I] = $X[$I] - $Y[$I];
    kernel:
      file: plain.c
      call: difference(count($I), $X, $Y, $Z)
      requires:
        - disjoint: [$X, $Y]
  - id: total
    message: an input that is used up
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S += $X[$I];
    kernel:
      file: plain.c
      call: $S += fold(count($I), $X)
      requires:
        - dead-after: $X
