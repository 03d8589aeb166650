rules:
  - id: arguments
    message: an ellipsis takes any number of arguments
    severity: INFO
    languages: [c]
    pattern: |
      log_it(..., urgent, ...)

  - id: any-string
    message: any string
    severity: INFO
    languages: [c]
    pattern: |
      run("...")

  - id: string-array
    message: an array holds its string until something may write to it
    severity: INFO
    languages: [c]
    pattern: |
      execute("...")

  - id: string-contents
    message: a metavariable in quotes stands for the contents
    severity: INFO
    languages: [c]
    pattern: |
      rename_to("$NAME", "$NAME")

  - id: deep
    message: a deep expression is found at any depth
    severity: INFO
    languages: [c]
    pattern: |
      check(<... secret($K) ...>)

  - id: by-value
    message: literals compare by value
    severity: INFO
    languages: [c]
    pattern: |
      nap(60)

  - id: in-loop
    message: a value may come from the iteration before
    severity: INFO
    languages: [c]
    pattern: |
      step(0)

  - id: any-order
    message: the operands of bitwise operators fit in any order
    severity: INFO
    languages: [c]
    pattern: |
      open_with(READ | WRITE)

  - id: in-order
    message: the operands of arithmetic keep their order
    severity: INFO
    languages: [c]
    pattern: |
      width * height + margin

  - id: chain
    message: the grouping of a logical chain does not matter
    severity: INFO
    languages: [c]
    pattern: |
      ready && ... && willing

  - id: initialized
    message: an assignment also fits an initialized declaration
    severity: INFO
    languages: [c]
    pattern: |
      $X = fresh()

  - id: cast
    message: a cast in the code is overlooked
    severity: INFO
    languages: [c]
    pattern: |
      $P = reserve($N)

  - id: macro
    message: a macro is matched as it is written
    severity: INFO
    languages: [c]
    pattern: |
      TWICE($X)

  - id: values
    message: braces around values are an initializer
    severity: INFO
    languages: [c]
    pattern: |
      {1, ..., 9}

  - id: designated
    message: designated items fit in any order
    severity: INFO
    languages: [c]
    pattern: |
      (struct point){.x = 0, .y = $Y}
