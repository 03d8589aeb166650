/* products.h - The forms of matrix product that race.c times. Each matrix has n * n elements. */
#ifndef BENCH_PRODUCTS_H
#define BENCH_PRODUCTS_H

#ifdef SINGLE
typedef float Real;
#else
typedef double Real;
#endif

#define ALPHA ((Real)1.5)
#define BETA ((Real)0.5)

/* A batch has matrices of a tenth the order, and so a hundred of them. */
enum { BATCH_SPLIT = 10 };

typedef void Product(int n, const Real *a, const Real *b, Real *c);

Product plain, transposed, batch, rank_k, rank_2k, covariance, symmetric, triangular, in_place;

void integer(int n, const int *a, const int *b, int *c);

#endif
