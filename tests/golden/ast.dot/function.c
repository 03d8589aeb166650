int twice(int x) { return x & 1 ? 2 * x : "a\n"[0]; }
