rules:
  - id: whole
    message: operators on known integers are worked out
    severity: INFO
    languages: [c]
    pattern: whole(6)

  - id: real
    message: and so is arithmetic on known floating-point numbers
    severity: INFO
    languages: [c]
    pattern: real(1.5)

  - id: attribute
    message: a declaration must have the pattern's attributes
    severity: INFO
    languages: [c]
    pattern: __attribute__((unused)) int $X;
