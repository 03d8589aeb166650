/* Constructs whose braces lie under the #if that chooses their directive. */
// also: host
#include "check.h"

enum { N = 100 };

int main(void)
{
    int a[N] = {0}, is_large = 1;
#ifdef _OPENACC
#pragma acc data copy(a)
    {
#endif
#ifndef OTHER
#pragma acc parallel present(a) if(is_large)
        {
#else
#pragma acc kernels present(a)
        {
#endif
#pragma acc loop gang
            for (int i = 0; i < N; i++) /* expect: offload */
                a[i] = i;
        }
#ifdef _OPENACC
    }
#endif
    CHECK(a[N - 1] == N - 1);
    return 0;
}
