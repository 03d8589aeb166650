rules:
  - id: neighbours
    message: statements with no ellipsis are neighbours
    severity: INFO
    languages: [c]
    pattern: |
      ping();
      pong();

  - id: inwards
    message: an ellipsis goes into nested blocks
    severity: INFO
    languages: [c]
    pattern: |
      lock($M);
      ...
      unlock($M);

  - id: effect
    message: a call as a statement fits where its result is used
    severity: INFO
    languages: [c]
    pattern: |
      prepare();
      fetch();

  - id: deep-statement
    message: a deep expression may be a statement
    severity: INFO
    languages: [c]
    pattern: |
      drop($P);
      ...
      <... *$P ...>;

  - id: branch
    message: braces and an else make no difference
    severity: INFO
    languages: [c]
    pattern: |
      if (failed) return $E;

  - id: otherwise
    message: an else in the pattern is needed
    severity: INFO
    languages: [c]
    pattern: |
      if (sunny) { ... } else { ... }

  - id: counted-loop
    message: the parts of a loop header
    severity: INFO
    languages: [c]
    pattern: |
      for ($I = 0; $I <= last; $I++) { ... }

  - id: any-header
    message: any loop header
    severity: INFO
    languages: [c]
    pattern: |
      for (...) { ... poll(); ... }

  - id: any-part
    message: an ellipsis for one part of a loop header
    severity: INFO
    languages: [c]
    pattern: |
      for (...; running; ...) ...

  - id: while-loops
    message: while and do are different loops
    severity: INFO
    languages: [c]
    pattern: |
      while (waiting(...)) ...

  - id: any-result
    message: an ellipsis for a result
    severity: INFO
    languages: [c]
    pattern: |
      give_up();
      return ...;

  - id: bodies
    message: a named ellipsis stands for the same statements twice
    severity: INFO
    languages: [c]
    pattern: |
      if (fork_here) { $...BODY } else { $...BODY }

  - id: clauses
    message: the clauses of a switch fit in any order
    severity: INFO
    languages: [c]
    pattern: |
      switch (colour) {
      case RED: ...
      default: ...
      }

  - id: macro-loop
    message: a macro may head a loop
    severity: INFO
    languages: [c]
    pattern: |
      for_each($P, ...) { ... discard($P); ... }

  - id: any-macro-loop
    message: the arguments of such a macro may be left open
    severity: INFO
    languages: [c]
    pattern: |
      each_row(...) { ... }
