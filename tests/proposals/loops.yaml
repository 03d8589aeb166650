rules:
  - id: sum
    message: a sum of products
    severity: INFO
    languages: [c]
    patterns:
      - pattern-either:
          - pattern: |
              $S = 0;
              ...
              for ($I = 0; $I < $N; $I++) {
                ...
                $S += $A[$I] * $B[$I];
                ...
              }
    kernel:
      file: vectors.c
      call: $S = dot($A, $B, $N)
      requires:
        - type: [$A, double, float]
        - invariant: $N
  - id: scale
    message: a scaled copy
    severity: INFO
    languages: [c]
    patterns:
      - pattern: for ($I = 0; $I < $N; $I++) $TO[$I] = $K * $FROM[$I];
      - pattern-not: for ($I = 0; $I < $N; $I++) $TO[$I] = 0 * $FROM[$I];
    kernel:
      file: vectors.c
      call: scale($TO, $FROM, $K, $N)
      requires:
        - invariant: $K
        - dead-after: $I
        - disjoint: [$TO, $FROM]
  - id: search
    message: a search for the largest
    severity: INFO
    languages: [c]
    patterns:
      - pattern: for (...) if ($F($A[$E]) > $BEST) $BEST = $F($A[$E]);
      - pattern-not: for (;;) ;
    kernel:
      file: vectors.c
      call: $BEST = largest($A, 8)
      requires:
        - pure: $F
        - affine: $E
  - id: axpy
    message: a scaled addition
    severity: INFO
    languages: [c]
    pattern: for ($I = $_; $I < $_; $I++) $Y[$I] += $ALPHA * $X[$I];
    kernel:
      file: vectors.c
      types: [double]
      propose: true
      call: axpy(count($I), $ALPHA, start($X), stride($X, $I), start($Y), stride($Y, $I))
