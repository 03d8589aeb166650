/* counted_blas.c - Linked with --wrap, notes each call of CBLAS on standard error. */
#include <cblas.h>
#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define COUNTED(name, Real)                                                                   \
    __typeof__(name) __real_##name, __wrap_##name;                                            \
    void __wrap_##name(enum CBLAS_ORDER order, enum CBLAS_TRANSPOSE a_form,                   \
                       enum CBLAS_TRANSPOSE b_form, int m, int n, int k, Real alpha,          \
                       const Real a[], int lda, const Real b[], int ldb, Real beta, Real c[], \
                       int ldc)                                                               \
    {                                                                                         \
        fputs(#name "\n", stderr);                                                            \
        __real_##name(order, a_form, b_form, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);   \
    }
/* NOLINTEND(bugprone-reserved-identifier) */

COUNTED(cblas_dgemm, double)
COUNTED(cblas_sgemm, float)
