extern double gravity;
#pragma acc declare create(gravity)

#pragma acc routine seq
double weight(double mass);

void product(int n, const double *a, const double *b, double *c);
#pragma acc routine(product) seq

#pragma acc routine vector
void fill(double *row, int n);

void set_offset(double value);
