#include "transform/computations/shapes.h"

#include "analysis/shapes/shape.h"

static Computation computation_of(const Sites *sites, const Site *site)
{
    static const Computation computations[SHAPE_COUNT] = {
        [SHAPE_MATVEC] = COMPUTATION_MATVEC,
        [SHAPE_TRIANGULAR_PRODUCT] = COMPUTATION_TRIANGULAR_PRODUCT,
        [SHAPE_TRIANGULAR_SOLVE] = COMPUTATION_TRIANGULAR_SOLVE,
        [SHAPE_LU] = COMPUTATION_LU,
        [SHAPE_CHOLESKY] = COMPUTATION_CHOLESKY,
        [SHAPE_GRAM_SCHMIDT] = COMPUTATION_GRAM_SCHMIDT,
        [SHAPE_TRANSPOSE] = COMPUTATION_TRANSPOSE,
        [SHAPE_FORCES] = COMPUTATION_FORCES,
        [SHAPE_TRIDIAGONAL] = COMPUTATION_TRIDIAGONAL,
        [SHAPE_STENCIL] = COMPUTATION_STENCIL,
    };
    if (site->blocked.blocking)
        return COMPUTATION_STENCIL;
    return site->loop->why_left_alone ? COMPUTATION_NONE
                                      : computations[shape_of(sites->analysis, site->loop)];
}

void recognize_shapes(const Sites *sites)
{
    for (size_t number = 0; number < sites->all.count;) {
        Site *site = sites->all.items[number];
        const bool is_named = (site->match && !site->why_no_kernel) || site->recognitions.count;
        const Computation computation = is_named ? COMPUTATION_NONE : computation_of(sites, site);
        recognize(sites, site, (Recognition){.computation = computation});
        if (is_sought(sites, computation) && site->restructured.recipe)
            site->restructured.computation = computation;
        /* The inner loops of a factorization are matrix-vector products, but no one would say so.
         */
        const bool is_whole = (is_named || computation) && computation != COMPUTATION_STENCIL &&
                              !is_recognized(site, COMPUTATION_STENCIL);
        number = is_whole ? site_end(sites, site) : number + 1;
    }
}
