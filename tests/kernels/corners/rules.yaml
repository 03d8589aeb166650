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
