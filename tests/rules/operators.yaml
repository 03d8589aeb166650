rules:
  - id: all
    message: the smaller of two nested matches survives
    severity: INFO
    languages: [c]
    patterns:
      - pattern: outer(...)
      - pattern: inner(...)

  - id: all-agree
    message: shared metavariables must agree
    severity: INFO
    languages: [c]
    patterns:
      - pattern: pair($X, ...)
      - pattern: pair(..., $X)

  - id: either
    message: each branch binds on its own
    severity: INFO
    languages: [c]
    pattern-either:
      - pattern: left($X, 0)
      - pattern: right(0, $X)

  - id: inside
    message: a trailing ellipsis runs to the end of the block
    severity: INFO
    languages: [c]
    patterns:
      - pattern: use($P)
      - pattern-inside: |
          $P = borrow();
          ...

  - id: inside-only
    message: a context is never the match
    severity: INFO
    languages: [c]
    patterns:
      - pattern: wrap(...)
      - pattern-inside: core()

  - id: not
    message: only an equal range is removed
    severity: INFO
    languages: [c]
    patterns:
      - pattern: send(...)
      - pattern-not: send(safe, ...)

  - id: not-inside
    message: contained ranges are removed
    severity: INFO
    languages: [c]
    patterns:
      - pattern: divide($A, $B)
      - pattern-not-inside: if ($B != 0) { ... }

  - id: any-sequence
    message: the order of the operators is irrelevant
    severity: INFO
    languages: [c]
    patterns:
      - focus-metavariable: $N
      - metavariable-comparison:
          comparison: $N > 1
      - pattern-not: repeat(3)
      - pattern: repeat($N)

  - id: not-formula
    message: a negative may be a formula
    severity: INFO
    languages: [c]
    patterns:
      - pattern: paint($C)
      - pattern-not:
          pattern-either:
            - pattern: paint(RED)
            - pattern: paint(BLUE)

  - id: text
    message: a regular expression sees comments too
    severity: INFO
    languages: [c]
    patterns:
      - pattern-regex: FIXME.*
      - pattern-not-regex: later

  - id: name-regex
    message: the regular expression is anchored at the left
    severity: INFO
    languages: [c]
    patterns:
      - pattern: store($KEY)
      - metavariable-regex:
          metavariable: $KEY
          regex: (?i)pass(?!age)

  - id: group
    message: a named group binds a metavariable
    severity: INFO
    languages: [c]
    patterns:
      - pattern: $F(bits)
      - metavariable-regex:
          metavariable: $F
          regex: hash(?P<WIDTH>\d+)
      - metavariable-comparison:
          comparison: int($WIDTH) < 64

  - id: nested-formula
    message: a formula is tried on the bound code
    severity: INFO
    languages: [c]
    patterns:
      - pattern: assert($E)
      - metavariable-pattern:
          metavariable: $E
          patterns:
            - pattern: $X++
            - pattern-not: calls++

  - id: nested-negative
    message: a negative alone tests the whole binding
    severity: INFO
    languages: [c]
    patterns:
      - pattern: format($F)
      - metavariable-pattern:
          metavariable: $F
          patterns:
            - pattern-not: translate(...)

  - id: typed-condition
    message: the bound code has one of these types
    severity: INFO
    languages: [c]
    patterns:
      - pattern: round_it($X)
      - metavariable-type:
          metavariable: $X
          types: [float, double]

  - id: comparison
    message: constants are propagated into a comparison
    severity: INFO
    languages: [c]
    patterns:
      - pattern: buffer($N)
      - metavariable-comparison:
          comparison: $N > 1024 and $N % 2 == 0

  - id: focus-list
    message: each metavariable of a list is a match
    severity: INFO
    languages: [c]
    patterns:
      - pattern: move($FROM, $VIA, $TO)
      - focus-metavariable: [$FROM, $TO]
