/* pin.h - What a saved plan, or a trial of one, asks of a loop.
 * A pin only chooses among the options that are offered today, and sets the terms on which they are
 * offered. So a plan that is old or mistyped can make a program slow, but not wrong. The exception
 * is a tested loop, which is taken to be independent, and says so wherever it shows. */
#ifndef TRANSFORM_PIN_H
#define TRANSFORM_PIN_H

#include "transform/device/variant.h"
#include "transform/site.h"

#define TESTED_NOT_PROVED "tested, not proved"

enum { MAX_PINNED_CHUNK = 4096, MAX_CACHE_PERCENT = 6400 };

typedef enum { NEST_ORDER_ANY, NEST_ORDER_WRITTEN, NEST_ORDER_NEW } NestOrder;

/* What is left zero is left to the cost model. */
struct Pin {
    const char *file, *site;
    uint32_t fingerprint; /* of the loop when the pin was made; 0 fits any */
    Span span;            /* of its line, if it was read from a file */

    const char *option; /* as option_word() gives it */
    NestOrder order;
    bool has_schedule, has_min_work;
    Schedule schedule;
    int64_t min_work;
    int cache_percent; /* tiles are cut for caches of this share of the machine's */
    DeviceVariant variant;
    bool forbids_fusion;
    bool is_tested;
};

typedef VEC(Pin) Pins;

/* A digest of the loop as it is written, without blanks and comments. It is never 0. What a test
 * has shown also rests on the functions that the loop calls, so then they count too. */
uint32_t loop_fingerprint(const Analysis *analysis, const Loop *loop, bool is_tested);

/* One word that tells the option from the site's others. */
const char *option_word(Arena *arena, const Site *site, const Option *option);

/* The site's option that goes by that word; NULL if there is none, or no word. */
const Option *option_of_word(Arena *arena, const Site *site, const char *word);

/* Can the loop be judged by the program's results, since it is neither proved nor refuted? */
bool can_be_tested(const Loop *loop);

/* Before options are offered: proves the loop again, as if it were asserted to be independent. */
void assume_independence(Analysis *analysis, Loop *loop);

/* The terms on which the loop is offered its options. */
Sites pinned_terms(const Sites *sites, const Loop *loop);

/* The least work worth threads in a nest: the lowest that its pins ask for, or else the usual. */
int64_t least_work_in_nest(const Sites *sites, const Site *root);

/* Is it offered a recipe, or blocks in time? */
bool has_new_order(const Site *site);

/* Once the options are final: finds the one that the site's pin names. Gives what it asks for in
 * vain, or NULL. */
const char *settle_pin(const Sites *sites, Site *site);

/* A gene is an option's number, plus their count if the recipe is taken too. This changes those
 * parts of it that are pinned. */
size_t obey_pin(const Site *site, size_t gene);

bool option_has_schedule(const Option *option);

/* Does the option rest on a test? */
bool option_is_tested(const Option *option);

#endif
