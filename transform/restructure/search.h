/* search.h - The trees that find_recipe() chooses from. */
#ifndef TRANSFORM_RESTRUCTURE_SEARCH_H
#define TRANSFORM_RESTRUCTURE_SEARCH_H

#include "transform/restructure/moves/move.h"
#include "transform/restructure/price.h"
#include "transform/restructure/recipe.h"

typedef struct {
    Part *root;
    const char *summary;
    Price price;
} Candidate;

typedef struct {
    Mover mover;
    const RestructureOptions *options;
    int64_t cores;
    Candidate written; /* the nest as it stands */
    int checks_left;
    int64_t effort_left; /* in touches priced */
} Search;

/* Each gives the candidates that it went through, the best last. All are checked. */
typedef VEC(Candidate) Candidates;
Candidates search_greedily(Search *search);
Candidates search_at_random(Search *search);

/* fusion.c: for a stretch. At most one, whatever its price. */
Candidates search_fusion(Search *search);

/* Prices the candidate. False if it breaks an ordering, or cannot be written. */
bool check_candidate(Search *search, Candidate *candidate, bool makes_copies);

#endif
