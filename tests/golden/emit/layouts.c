#define SIZE 100000
double big[SIZE];

double layouts(double *out, const double *in, int n, int mode)
{
	double t, most = 0;
	for (int i = 0; i < SIZE; i++) {
		t = big[i] * 2; /* a comment survives */
		if (t > most)
			most = t;
	}
	if (mode)
		for (int i = 1; i < n - 1; i++)
			out[i] = in[i - 1] + in[i + 1];
	for (int i = 0; i < SIZE; i++) {
		big[i] += 1;
#ifdef DEBUG
		most += most;
#endif
	}
	return most;
}
