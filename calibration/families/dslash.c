/* The Wilson-Dslash operator on a periodic lattice in four dimensions. a(x) is the sum over mu of
 *     (1 - gamma_mu) U_mu(x) b(x + mu) + (1 + gamma_mu) adjoint(U_mu(x - mu)) b(x - mu).
 * A spinor is 24 numbers: 4 spins of 3 complex colours. A link U, in c, is 18: 3 x 3 complex. */

/* In the chiral basis, row s of gamma_mu has one entry, in the column of s's partner. For the upper
 * two rows, these are its column and its real and imaginary parts; the lower two are conjugate. */
static const int partner[4][2] = {{3, 2}, {3, 2}, {2, 3}, {2, 3}};
static const real gamma_re[4][2] = {{0, 0}, {-1, 1}, {0, 0}, {1, 1}};
static const real gamma_im[4][2] = {{1, 1}, {0, 0}, {1, -1}, {0, 0}};

#define SITE(t, z, y, x) ((((t)*m + (z)) * HOLE_SIDE + (y)) * HOLE_SIDE + (x))

void kernel(PARAMETERS)
{
    for (int t = 0; t < n; t++)
        for (int z = 0; z < m; z++)
            for (int y = 0; y < HOLE_SIDE; y++)
                for (int x = 0; x < HOLE_SIDE; x++) {
                    const int site = SITE(t, z, y, x);
                    real sum[24] = {0};
                    for (int way = 0; way < 8; way++) {
                        const int mu = way / 2, is_backward = way % 2, step = is_backward ? -1 : 1;
                        const int other =
                            SITE((t + n + (mu == 3) * step) % n, (z + m + (mu == 2) * step) % m,
                                 (y + HOLE_SIDE + (mu == 1) * step) % HOLE_SIDE,
                                 (x + HOLE_SIDE + (mu == 0) * step) % HOLE_SIDE);
                        const int spinor = other * 24,
                                  link = ((is_backward ? other : site) * 4 + mu) * 18;
                        const int row_step = is_backward ? 2 : 6, column_step = is_backward ? 6 : 2;
                        const real sign = is_backward ? 1 : -1;
                        /* 1 + sign * gamma has rank 2, so the link need multiply only two spins. */
                        for (int spin = 0; spin < 2; spin++) {
                            const int upper = 6 * spin, lower = 6 * partner[mu][spin];
                            const real g_re = sign * gamma_re[mu][spin],
                                       g_im = sign * gamma_im[mu][spin];
                            real half[6];
                            for (int colour = 0; colour < 3; colour++) {
                                const real re = b[spinor + lower + 2 * colour],
                                           im = b[spinor + lower + 2 * colour + 1];
                                half[2 * colour] =
                                    b[spinor + upper + 2 * colour] + g_re * re - g_im * im;
                                half[2 * colour + 1] =
                                    b[spinor + upper + 2 * colour + 1] + g_re * im + g_im * re;
                            }
                            for (int row = 0; row < 3; row++) {
                                real re = 0, im = 0;
                                for (int column = 0; column < 3; column++) {
                                    const real u_re =
                                        c[link + row * row_step + column * column_step];
                                    const real u_im =
                                        -sign * c[link + row * row_step + column * column_step + 1];
                                    re += u_re * half[2 * column] - u_im * half[2 * column + 1];
                                    im += u_re * half[2 * column + 1] + u_im * half[2 * column];
                                }
                                sum[upper + 2 * row] += re;
                                sum[upper + 2 * row + 1] += im;
                                sum[lower + 2 * row] += g_re * re + g_im * im;
                                sum[lower + 2 * row + 1] += g_re * im - g_im * re;
                            }
                        }
                    }
                    for (int part = 0; part < 24; part++)
                        a[site * 24 + part] = sum[part];
                }
}
