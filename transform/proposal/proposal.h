/* proposal.h - Changes that are not proved, and so are made only if the user accepts them.
 * They come from loose rules, whose match is a matter of text, and from strict rules whose call has
 * a doubt. An accepted change is no option among others: it is always made, and whatever stands in
 * its way gives up its own options. */
#ifndef TRANSFORM_PROPOSAL_PROPOSAL_H
#define TRANSFORM_PROPOSAL_PROPOSAL_H

#include "transform/proposal/loose_call.h"
#include "transform/site.h"

typedef enum { PROPOSAL_REFUSED, PROPOSAL_OPEN, PROPOSAL_ACCEPTED } ProposalState;

typedef struct {
    const CompiledRule *rule;
    const char *message; /* the rule's, with its metavariables filled in */
    ProposalState state;
    Span span;          /* that would be replaced; if it is refused, perhaps just what matched */
    const char *reason; /* why it is refused, or else why it is not proved */
    Site *site;         /* of a strict rule */
    LooseCall call;     /* of a loose one */
    bool fails_requirement; /* so it is refused, and is no match of the rule at all */
    size_t number;          /* in the order of finding, to break ties */
} Proposal;

typedef struct {
    Sites *sites;
    VEC(Proposal) all; /* in source order, an outer one first */
} Proposals;

/* `findings` are from `written`; those of rules with no kernel are passed over. */
Proposals *find_proposals(Sites *sites, const Catalogue *catalogue, const Unit *written,
                          const Findings *findings);

/* Refuses the open ones that overlap it, and come after it. */
void accept_proposal(Proposals *proposals, Proposal *proposal);

/* Takes those of all translated files. No loop inside an accepted change keeps an option. Nor does
 * one that reaches it, even through calls: its proof was about the old code, and the kernel may not
 * be safe to call from several threads. */
void make_way(const World *world, Proposals *const *files, size_t count);

void dump_proposals(Text *out, const Proposals *proposals);

#endif
