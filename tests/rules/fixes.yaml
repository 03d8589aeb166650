rules:
  - id: forward
    message: a fix passes a sequence on
    severity: INFO
    languages: [c]
    pattern: old_log($LEVEL, $...REST)
    fix: new_log($...REST, $LEVEL)

  - id: focused
    message: a fix replaces only the focus
    severity: INFO
    languages: [c]
    patterns:
      - pattern: chmod($PATH, $MODE)
      - metavariable-comparison:
          comparison: $MODE & 0o002 != 0
      - focus-metavariable: $MODE
    fix: $MODE & ~02

  - id: needless-test
    message: a fix replaces a statement
    severity: INFO
    languages: [c]
    pattern: if ($P) free($P);
    fix: free($P);

  - id: wider-type
    message: a fix replaces a type but not what it declares
    severity: INFO
    languages: [c]
    pattern: short *
    fix: long *
