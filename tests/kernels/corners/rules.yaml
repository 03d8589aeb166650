# A user's strict rules, for tests/cases/kernels/corners_*.c.
rules:
  - id: lower
    message: a number is subtracted from a vector
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] = $X[$I] - $AMOUNT;
    kernel:
      file: kernels.c
      exact: true
      call: lower(count($I), $AMOUNT, $X, $Y)
  - id: ramp
    message: a vector is filled with a line
    severity: INFO
    languages: [c]
    pattern: for ($I = 0; $I < $_; $I++) $Y[$I] = $STEP * $I;
    kernel:
      file: kernels.c
      exact: true
      call: ramp(count($I), $STEP, $Y)
  - id: grow
    message: a positive sum grows
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S += $X[$I];
    kernel:
      file: kernels.c
      call: $S = grow($S, count($I), $X)
      requires:
        - holds: $S > 0
  - id: halves
    message: a vector is weighted by half its index, rounded down
    severity: INFO
    languages: [c]
    pattern: for ($I = 0; $I < $_; $I += 1) $Y[$I] = $X[$I] * ($I / 2);
    kernel:
      file: kernels.c
      types: [double, long int]
      call: halves(count($I), $X, $Y)
  - id: below
    message: signs are compared with a limit
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I = $I + 1) $Y[$I] = ($X[$I] > 0) < $LIMIT;
    kernel:
      file: kernels.c
      types: [uint64_t, signed char]
      call: below(count($I), $LIMIT, $X, $Y)
  - id: square-if-unscaled
    message: a vector is squared
    severity: INFO
    languages: [c]
    pattern: for ($I = 0; $I <= $LAST; $I++) $Y[$I] = $A * $X[$I] * $X[$I];
    kernel:
      file: kernels.c
      call: square($LAST, $X, $Y)
      requires:
        - holds: $LAST > 0 && $A == 1
  - id: square-if-positive
    message: this condition does not make up for the missing $A
    severity: INFO
    languages: [c]
    pattern: for ($I = 0; $I <= $LAST; $I++) $Y[$I] = $X[$I] * $X[$I] + $A;
    kernel:
      file: kernels.c
      call: square($LAST, $X, $Y)
      requires:
        - holds: $A > 0
  - id: invert
    message: a vector that starts with 1 is inverted
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] = 1 / $X[$I];
    kernel:
      file: kernels.c
      call: invert_all_but_first(count($I), $X, $Y)
      requires:
        - holds: $X[0] == 1
  - id: shifted-third
    message: a vector is divided, and moved down
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] = $X[$I + 1] / 3;
    kernel:
      file: kernels.c
      call: third_of_next(count($I), $X, $Y)
  - id: dot
    message: the old sum comes last, so this cannot be as exact as it says
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $S += $X[$I] * $Y[$I];
    kernel:
      file: kernels.c
      exact: true
      call: $S += dot(count($I), $X, $Y)
  - id: cap
    message: what is too high is replaced
    severity: INFO
    languages: [c]
    pattern: |
      for ($I = $_; $I < $_; $I++) $Y[$I] = $X[$I] > $HIGH ? $INSTEAD : $X[$I];
    kernel:
      file: kernels.c
      exact: true
      call: cap(count($I), $HIGH, $INSTEAD, $X, $Y)
