// Simulates forced channel flow past a cylinder with a nine-velocity lattice Boltzmann scheme.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define NDIR 9

typedef struct {
    double f[NDIR];
} Site;

typedef struct {
    int width, height, steps;
    double relax, push;
} Setup;

static const int step_x[NDIR] = {0, 1, -1, 0, 0, 1, -1, 1, -1};
static const int step_y[NDIR] = {0, 0, 0, 1, -1, 1, -1, -1, 1};
static const int mirror[NDIR] = {0, 2, 1, 4, 3, 6, 5, 8, 7};
static const double share[NDIR] = {4.0 / 9,  1.0 / 9,  1.0 / 9,  1.0 / 9, 1.0 / 9,
                                   1.0 / 36, 1.0 / 36, 1.0 / 36, 1.0 / 36};

static double equilibrium(int d, double rho, double ux, double uy)
{
    double along = step_x[d] * ux + step_y[d] * uy;
    return share[d] * rho * (1.0 + 3.0 * along + 4.5 * along * along - 1.5 * (ux * ux + uy * uy));
}

/* One pull-and-relax step; returns the mean speed over the fluid sites. */
static double advance(const Setup cfg, Site *from, Site *to, char *solid)
{
    double speed = 0.0;
    int wet = 0;

    for (int y = 0; y < cfg.height; y++) { // expect: parallel
        for (int x = 0; x < cfg.width; x++) {
            double in[NDIR];
            for (int d = 0; d < NDIR; d++) {
                int sx = x - step_x[d];
                int sy = (y - step_y[d] + cfg.height) % cfg.height;
                if (sx < 0) sx += cfg.width;
                if (sx == cfg.width) sx = 0;
                in[d] = from[sx + sy * cfg.width].f[d];
            }
            if (solid[x + y * cfg.width]) {
                for (int d = 0; d < NDIR; d++)
                    to[x + y * cfg.width].f[d] = in[mirror[d]];
                continue;
            }
            double rho = 0.0, ux = 0.0, uy = 0.0;
            for (int d = 0; d < NDIR; d++) {
                rho += in[d];
                ux += step_x[d] * in[d];
                uy += step_y[d] * in[d];
            }
            ux = ux / rho + cfg.push;
            uy = uy / rho;
            for (int d = 0; d < NDIR; d++)
                to[x + y * cfg.width].f[d] = in[d] + cfg.relax * (equilibrium(d, rho, ux, uy) - in[d]);
            speed += sqrt(ux * ux + uy * uy);
            wet++;
        }
    }
    return speed / wet;
}

int main(void)
{
    Setup cfg = {64, 40, 6, 1.6, 2e-4};
    int sites = cfg.width * cfg.height;
    Site *now = malloc(sites * sizeof *now);
    Site *next = malloc(sites * sizeof *next);
    char *solid = malloc(sites);
    double *history = malloc(cfg.steps * sizeof *history);
    if (!now || !next || !solid || !history) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }

    for (int y = 0; y < cfg.height; y++)
        for (int x = 0; x < cfg.width; x++) {
            int dx = x - cfg.width / 4, dy = y - cfg.height / 2 - 3;
            solid[x + y * cfg.width] = y == 0 || y == cfg.height - 1 || dx * dx + dy * dy < 150;
            for (int d = 0; d < NDIR; d++)
                now[x + y * cfg.width].f[d] = equilibrium(d, 1.0, 0.02, 0.0);
        }

    for (int t = 0; t < cfg.steps; t++) { // expect: serial
        history[t] = advance(cfg, now, next, solid);
        Site *spare = now;
        now = next;
        next = spare;
    }

    double eastward = 0.0;
    for (int s = 0; s < sites; s++)
        eastward += now[s].f[1] * (1 + s % 7);
    printf("speed halfway %.10g\n", history[cfg.steps / 2]);
    printf("speed at end %.10g\n", history[cfg.steps - 1]);
    printf("eastward checksum %.10g\n", eastward);
    free(now);
    free(next);
    free(solid);
    free(history);
    return 0;
}
