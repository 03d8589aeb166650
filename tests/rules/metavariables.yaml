rules:
  - id: repeated
    message: one metavariable stands for equal code
    severity: INFO
    languages: [c]
    pattern: |
      same($X, $X)

  - id: anonymous
    message: the anonymous metavariable binds nothing
    severity: INFO
    languages: [c]
    pattern: |
      two($_, $_)

  - id: sequence
    message: a named ellipsis stands for the same arguments twice
    severity: INFO
    languages: [c]
    pattern: |
      first($...ARGS) + second($...ARGS)

  - id: callee
    message: a metavariable may be the function
    severity: INFO
    languages: [c]
    pattern: |
      $F(token)

  - id: member
    message: a metavariable may be a member
    severity: INFO
    languages: [c]
    pattern: |
      left->$M = right->$M

  - id: label
    message: a metavariable may be a label
    severity: INFO
    languages: [c]
    pattern: |
      goto $L;
      $L:

  - id: statement
    message: a metavariable may be a statement
    severity: INFO
    languages: [c]
    pattern: |
      if (twin) $S; else $S;

  - id: scoped
    message: two variables of one name differ
    severity: INFO
    languages: [c]
    pattern: |
      release($P);
      ...
      touch($P);

  - id: type-variable
    message: a metavariable may be a type
    severity: INFO
    languages: [c]
    pattern: |
      ($T *)grab(sizeof($T))

  - id: typed
    message: a typed metavariable asks for the type of an expression
    severity: INFO
    languages: [c]
    pattern: |
      show((char *$S))

  - id: typed-unknown
    message: the type may come from a missing header
    severity: INFO
    languages: [c]
    pattern: |
      close_it((handle_t $H))

  - id: typed-alike
    message: two expressions have one type
    severity: INFO
    languages: [c]
    pattern: |
      swap(($T $A), ($T $B))
