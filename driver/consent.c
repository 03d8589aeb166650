#include "driver/consent.h"

#include "driver/report/text.h"
#include "support/algorithms/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_ALL, ANSWER_QUIT, ANSWER_UNCLEAR } Answer;

typedef struct {
    const Program *program;
    FILE *questions, *answers; /* opened at the first question */
    Answer standing;           /* for all that follow; ANSWER_UNCLEAR while we are to ask */
} Dialogue;

static bool check_accepted_rule(const Program *program, const char *id)
{
    Suggestion suggestion = {.typed = id};
    FOR_EACH(const CompiledRule, entry, program->catalogue) {
        if (entry->call && strcmp(entry->rule->id, id) == 0)
            return true;
        if (entry->call)
            suggestion_offer(&suggestion, entry->rule->id);
    }
    diag_error(&program->context->diags, (Span){0}, "--accept: no kernel rule has the id '%s'%s",
               id,
               suggestion.best
                   ? format_string(program->context->arena, "; did you mean '%s'?", suggestion.best)
                   : "");
    return false;
}

bool check_accepted_rules(const Program *program)
{
    FOR_EACH(const char *const, id, program->options.accepted_rules)
        if (!check_accepted_rule(program, *id))
            return false;
    return true;
}

static bool is_accepted_rule(const Options *options, const Rule *rule)
{
    FOR_EACH(const char *const, id, options->accepted_rules)
        if (strcmp(*id, rule->id) == 0)
            return true;
    return false;
}

/* A job in the background would be stopped by its first read. */
static bool open_terminal(Dialogue *dialogue)
{
    if (!dialogue->answers) {
        dialogue->answers = fopen("/dev/tty", "r");
        if (dialogue->answers && tcgetpgrp(fileno(dialogue->answers)) == getpgrp())
            dialogue->questions = fopen("/dev/tty", "w");
    }
    if (!dialogue->questions)
        diag_error(&dialogue->program->context->diags, (Span){0},
                   "--ask needs a terminal, and to run in its foreground; --explain shows the "
                   "proposals, and --accept=RULE makes them");
    return dialogue->questions != NULL;
}

/* The end of the input is no consent. */
static Answer read_answer(FILE *terminal)
{
    static const char *const words[] = {
        [ANSWER_YES] = "yes", [ANSWER_NO] = "no", [ANSWER_ALL] = "all", [ANSWER_QUIT] = "quit"};
    char typed[8] = "";
    size_t length = 0;
    for (int c = getc(terminal); c != '\n'; c = getc(terminal)) {
        if (c == EOF)
            return ANSWER_QUIT;
        if (!isspace(c) && length + 1 < sizeof typed)
            typed[length++] = (char)(c ? tolower(c) : '?');
    }
    for (size_t i = 0; i < COUNT_OF(words) && length; i++)
        if (starts_with(words[i], typed))
            return (Answer)i;
    return ANSWER_UNCLEAR;
}

static bool is_granted(Dialogue *dialogue, Prologue *scratch, const Proposal *proposal)
{
    if (is_accepted_rule(&dialogue->program->options, proposal->rule->rule))
        return true;
    if (dialogue->standing != ANSWER_UNCLEAR || !open_terminal(dialogue))
        return dialogue->standing == ANSWER_ALL;
    Text shown = text_new(scratch->arena);
    report_question(&shown, scratch, proposal);
    fputs(shown.bytes, dialogue->questions);
    Answer answer = ANSWER_UNCLEAR;
    while (answer == ANSWER_UNCLEAR) {
        fputs("Make this change? [y]es, [n]o, [a]ll that are left, [q]uit asking: ",
              dialogue->questions);
        fflush(dialogue->questions);
        answer = read_answer(dialogue->answers);
    }
    if (answer == ANSWER_ALL || answer == ANSWER_QUIT)
        dialogue->standing = answer;
    return answer == ANSWER_YES || answer == ANSWER_ALL;
}

void seek_consent(const Program *program)
{
    Dialogue dialogue = {program, .standing = program->options.asks ? ANSWER_UNCLEAR : ANSWER_QUIT};
    FOR_EACH(const Translation, file, program->translations) {
        if (!file->is_translated)
            continue;
        Prologue scratch = prologue_new(file->sites);
        FOR_EACH(Proposal, proposal, file->proposals->all)
            if (proposal->state == PROPOSAL_OPEN && is_granted(&dialogue, &scratch, proposal))
                accept_proposal(file->proposals, proposal);
    }
    if (dialogue.questions)
        fclose(dialogue.questions);
    if (dialogue.answers)
        fclose(dialogue.answers);
}
