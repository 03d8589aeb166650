/* grammar.h - The grammar of random loop programs.
 * In a production, @name@ stands for any production of that symbol, and @=name@ for the one that
 * the case chose before. These symbols are built in:
 *     @in@ and @out@   enter and leave a loop
 *     @i@              the counter of the innermost loop
 *     @o@              the counter of the loop around it, or 1
 *     @any@            the counter of any enclosing loop */
#ifndef TESTS_RANDOM_GRAMMAR_H
#define TESTS_RANDOM_GRAMMAR_H

typedef enum {
    ALWAYS,
    IF_SIGNED,   /* counters are signed, so expressions in them may go below zero */
    IF_UNSIGNED, /* they are not */
    IF_INTEGRAL, /* the elements are integers */
    IF_FLOATING, /* they are not */
    IF_SHALLOW,  /* there is room for another loop */
} Condition;

typedef struct {
    const char *symbol;
    unsigned weight;
    Condition condition;
    const char *text;
} Production;

/* The last entry has no symbol. */
extern const Production grammar[];

#endif
