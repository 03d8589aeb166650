rules:
  - id: detect-ep
    message: a batch loop of the embarrassingly parallel kind
    severity: INFO
    languages: [c]
    pattern: |
      for (...) {
        ...
        for (...) {
          ...
          $SKIP(&$POWER, $POWER);
          ...
        }
        ...
        $FILL(2 * $N, &$SEED, $MULTIPLIER, $UNIFORM);
        ...
        for ($I = 0; $I < $N; $I++) {
          $U = 2.0 * $FIRST - 1.0;
          $V = 2.0 * $SECOND - 1.0;
          $R = $U * $U + $V * $V;
          if ($R <= 1.0) {
            $SCALE = sqrt($MINUS_TWO * log($R) / $R);
            $X = $U * $SCALE;
            $Y = $V * $SCALE;
            ...
            $SUM_X = $SUM_X + $X;
            $SUM_Y = $SUM_Y + $Y;
          }
        }
        ...
      }
