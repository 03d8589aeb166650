typedef int T;
int x;
void declares(void) { T * x; }
void multiplies(int T) { T * x; }
void casts(void) { (T) - x; }
void dangles(void) { if (x) if (x) ; else ; }
