/* c2omp: begin support code */
int helper;
/* c2omp: end support code */
void f(void)
{
    /* c2omp: threads */
#ifdef _OPENMP
#pragma omp parallel
#endif
    helper++;
}
