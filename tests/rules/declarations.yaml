rules:
  - id: array
    message: the code may have more specifiers
    severity: INFO
    languages: [c]
    pattern: |
      char $NAME[$N];

  - id: specifier
    message: the specifiers of the pattern are needed
    severity: INFO
    languages: [c]
    pattern: |
      static $T $NAME = 7;

  - id: function
    message: a function with any parameters and body
    severity: INFO
    languages: [c]
    pattern: |
      $T $F(..., FILE *$STREAM, ...) {
        ...
        fclose($STREAM);
        ...
      }

  - id: recursion
    message: the name of a function is bound
    severity: INFO
    languages: [c]
    pattern: |
      $T $F(...) { ... $F(...); ... }

  - id: prototype
    message: a prototype is no definition
    severity: INFO
    languages: [c]
    pattern: |
      double $F(double);

  - id: record
    message: a struct with a certain member
    severity: INFO
    languages: [c]
    pattern: |
      struct $S { ... struct $S *$NEXT; ... };

  - id: type-definition
    message: a typedef is no variable
    severity: INFO
    languages: [c]
    pattern: |
      typedef float $T;

  - id: lone-type
    message: a type is found wherever it is written
    severity: INFO
    languages: [c]
    pattern: |
      struct link

  - id: include
    message: an include line
    severity: INFO
    languages: [c]
    pattern: |
      #include <setjmp.h>

  - id: define
    message: a definition of a macro
    severity: INFO
    languages: [c]
    pattern: |
      #define $NAME($X) $X * $X
