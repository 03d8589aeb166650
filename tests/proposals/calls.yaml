rules:
  - id: dot
    message: a dot product of $A and $B
    severity: INFO
    languages: [c]
    pattern-either:
      - pattern: my_dot($A, $B, $N, $...REST)
      - pattern: my_dotf($A, $B, $N)
      - pattern: DOT($A, $B, $N)
    kernel: {file: vectors.c, types: [double, float], call: "dot($A, $B, $N)"}
  - id: sort
    message: a sort
    severity: INFO
    languages: [c]
    pattern: my_sort($...ALL)
    kernel: {file: sorting.c, call: "sort($...ALL)"}
  - id: tail
    message: the largest of all but the first
    severity: INFO
    languages: [c]
    pattern: tail_max($A, $N)
    kernel:
      file: vectors.c
      call: largest(&$A[1], $N - 1)
      requires:
        - holds: $N % 2 == 0
  - id: norm
    message: a squared norm
    severity: INFO
    languages: [c]
    pattern: my_norm($A, $N)
    kernel: {file: vectors.c, call: "dot($A, $A, $N)"}
  - id: shrink
    message: a scaling in place
    severity: INFO
    languages: [c]
    pattern: shrink($A, $N)
    kernel: {file: vectors.c, call: "scale($A, $A, 0.5, $N)"}
