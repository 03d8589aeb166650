AM_CPPFLAGS = -D_XOPEN_SOURCE=700 $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra $(WERROR)
ARFLAGS = cr

# The program ------------------------------------------------------------------------------------

bin_PROGRAMS = c2omp
c2omp_SOURCES = driver/main.c
c2omp_LDADD = libc2omp.a libsupport.a $(YAML_LIBS)

# Everything but main() is in a library, so that the unit tests can link it. support/ has its own,
# because the tool that compiles the rules needs it first.
noinst_LIBRARIES = libsupport.a libc2omp.a

nodist_libsupport_a_SOURCES = support/embedded_files.c
libsupport_a_SOURCES = \
	support/algorithms/random.c \
	support/algorithms/random.h \
	support/algorithms/sorted.c \
	support/algorithms/sorted.h \
	support/algorithms/spelling.c \
	support/algorithms/spelling.h \
	support/arena.c \
	support/arena.h \
	support/checked.h \
	support/context.c \
	support/context.h \
	support/diag.c \
	support/diag.h \
	support/embedded.c \
	support/embedded.h \
	support/formats/dot.c \
	support/formats/dot.h \
	support/formats/json.c \
	support/formats/json.h \
	support/formats/json_reader.c \
	support/formats/json_reader.h \
	support/formats/utf8.c \
	support/formats/utf8.h \
	support/hash.h \
	support/limits.h \
	support/map.c \
	support/map.h \
	support/name.c \
	support/name.h \
	support/source.c \
	support/source.h \
	support/system/file.c \
	support/system/file.h \
	support/system/folder.c \
	support/system/folder.h \
	support/system/heap.c \
	support/system/heap.h \
	support/text.c \
	support/text.h \
	support/vec.h

nodist_libc2omp_a_SOURCES = matcher/builtin_rules.c
libc2omp_a_SOURCES = $(lexer_files) $(ast_files) $(parser_files) $(analysis_files) \
	$(matcher_files) $(transform_files) $(emitter_files) $(driver_files)

lexer_files = \
	lexer/dialect.c \
	lexer/dialect.h \
	lexer/directives/conditional.c \
	lexer/directives/conditional.h \
	lexer/directives/embed.c \
	lexer/directives/embed.h \
	lexer/directives/evaluate.c \
	lexer/directives/evaluate.h \
	lexer/directives/include.c \
	lexer/directives/include.h \
	lexer/directives/pragma.c \
	lexer/directives/pragma.h \
	lexer/directives/reader.c \
	lexer/directives/reader.h \
	lexer/directives/requirement.c \
	lexer/directives/requirement.h \
	lexer/directives/skipped.c \
	lexer/directives/skipped.h \
	lexer/directives/source_file.c \
	lexer/directives/source_file.h \
	lexer/foreign.c \
	lexer/foreign.h \
	lexer/macros/builtin.c \
	lexer/macros/builtin.h \
	lexer/macros/expand.c \
	lexer/macros/expand.h \
	lexer/macros/features.c \
	lexer/macros/features.h \
	lexer/macros/influence.c \
	lexer/macros/influence.h \
	lexer/macros/macro.c \
	lexer/macros/macro.h \
	lexer/macros/output.c \
	lexer/macros/output.h \
	lexer/macros/predefined.c \
	lexer/macros/predefined.h \
	lexer/macros/substitute.c \
	lexer/macros/substitute.h \
	lexer/marks.h \
	lexer/openacc.c \
	lexer/openacc.h \
	lexer/preprocess.c \
	lexer/preprocess.h \
	lexer/print.c \
	lexer/scan.c \
	lexer/scanner.c \
	lexer/scanner.h \
	lexer/splice.c \
	lexer/splice.h \
	lexer/state.c \
	lexer/state.h \
	lexer/token.c \
	lexer/token.h \
	lexer/tokens.def \
	lexer/variation.c \
	lexer/variation.h

ast_files = \
	ast/dump.c \
	ast/dump.h \
	ast/fold.c \
	ast/fold.h \
	ast/keyword.h \
	ast/layout.c \
	ast/layout.h \
	ast/literal.c \
	ast/literal.h \
	ast/node.c \
	ast/node.h \
	ast/nodes.def \
	ast/print.c \
	ast/print.h \
	ast/symbol.h \
	ast/type.c \
	ast/type.h \
	ast/types.def \
	ast/unit.c \
	ast/unit.h

parser_files = \
	parser/adapter.c \
	parser/attributes.c \
	parser/attributes.h \
	parser/build.c \
	parser/build.h \
	parser/guess.c \
	parser/guess.h \
	parser/keywords.def \
	parser/loose/directives.c \
	parser/loose/directives.h \
	parser/loose/extras.c \
	parser/loose/extras.h \
	parser/loose/fragment.c \
	parser/loose/fragment.h \
	parser/loose/items.c \
	parser/loose/items.h \
	parser/loose/join.c \
	parser/loose/join.h \
	parser/loose/notes.c \
	parser/loose/notes.h \
	parser/loose/pattern.c \
	parser/loose/repair.c \
	parser/loose/repair.h \
	parser/openacc/clauses.def \
	parser/openacc/directive.c \
	parser/openacc/directive.h \
	parser/openacc/directives.def \
	parser/openacc/grammar.tab.c \
	parser/openacc/grammar.tab.h \
	parser/openacc/operands.c \
	parser/openacc/operands.h \
	parser/openacc/reader.c \
	parser/openacc/reader.h \
	parser/openacc/rules.c \
	parser/openacc/rules.h \
	parser/openacc/words.c \
	parser/parse.h \
	parser/parse.tab.c \
	parser/parse.tab.h \
	parser/parser.c \
	parser/predefined.def \
	parser/reserved.c \
	parser/reserved.h \
	parser/resolve/builtins.c \
	parser/resolve/builtins.h \
	parser/resolve/declarations.c \
	parser/resolve/declarations.h \
	parser/resolve/declarators.c \
	parser/resolve/declarators.h \
	parser/resolve/expressions.c \
	parser/resolve/expressions.h \
	parser/resolve/initializers.c \
	parser/resolve/initializers.h \
	parser/resolve/macros.c \
	parser/resolve/macros.h \
	parser/resolve/pragmas.c \
	parser/resolve/pragmas.h \
	parser/resolve/resolver.c \
	parser/resolve/resolver.h \
	parser/resolve/specifiers.c \
	parser/resolve/specifiers.h \
	parser/resolve/tags.c \
	parser/resolve/tags.h \
	parser/resolve/traits.c \
	parser/resolve/traits.h \
	parser/scope.c \
	parser/scope.h \
	parser/state.c \
	parser/state.h \
	parser/syntax_error.c \
	parser/syntax_error.h \
	parser/written/arms.c \
	parser/written/arms.h \
	parser/written/idioms.c \
	parser/written/idioms.h \
	parser/written/token_order.c \
	parser/written/token_order.h \
	parser/written/unread.c \
	parser/written/unread.h \
	parser/written/written.c \
	parser/written/written.h

analysis_files = \
	analysis/analysis.c \
	analysis/analysis.h \
	analysis/assertions/assertion.h \
	analysis/assertions/assume.c \
	analysis/assertions/assume.h \
	analysis/assertions/clause.c \
	analysis/assertions/clause.h \
	analysis/assertions/dump.c \
	analysis/assertions/placement.c \
	analysis/assertions/placement.h \
	analysis/assertions/purity.c \
	analysis/assertions/side_file.c \
	analysis/assertions/side_file.h \
	analysis/assertions/syntax.c \
	analysis/assertions/syntax.h \
	analysis/assertions/trusted.c \
	analysis/assertions/trusted.h \
	analysis/body/body.c \
	analysis/body/body.h \
	analysis/body/choice.c \
	analysis/body/counter.c \
	analysis/body/in_order.c \
	analysis/body/induction.c \
	analysis/body/nest.c \
	analysis/body/reader.h \
	analysis/body/state.c \
	analysis/body/statement.c \
	analysis/body/steps.c \
	analysis/body/values/access.c \
	analysis/body/values/atom.c \
	analysis/body/values/constant.c \
	analysis/body/values/division.c \
	analysis/body/values/evaluate.c \
	analysis/body/values/integer.c \
	analysis/body/values/lvalue.c \
	analysis/body/values/test.c \
	analysis/body/values/trust.c \
	analysis/body/values/turn.c \
	analysis/body/values/varying.c \
	analysis/calls/call.c \
	analysis/calls/call.h \
	analysis/calls/libc.c \
	analysis/calls/summary.c \
	analysis/copies/accumulators.c \
	analysis/copies/atomic.c \
	analysis/copies/copy.c \
	analysis/copies/copy.h \
	analysis/copies/coverage.c \
	analysis/copies/coverage.h \
	analysis/copies/liveness.c \
	analysis/copies/liveness.h \
	analysis/copies/section.c \
	analysis/copies/section.h \
	analysis/copies/within.c \
	analysis/copies/within.h \
	analysis/device/channels.h \
	analysis/device/code.c \
	analysis/device/code.h \
	analysis/device/density.c \
	analysis/device/extent.c \
	analysis/device/holding.c \
	analysis/device/packets.c \
	analysis/device/sections.c \
	analysis/device/sections.h \
	analysis/device/touches.c \
	analysis/device/touches.h \
	analysis/device/windows.c \
	analysis/dump.c \
	analysis/dump.h \
	analysis/elimination/apart.c \
	analysis/elimination/elimination.c \
	analysis/elimination/elimination.h \
	analysis/elimination/matrix.c \
	analysis/elimination/needs.c \
	analysis/elimination/projection.c \
	analysis/elimination/spelling.c \
	analysis/elimination/steps.h \
	analysis/elimination/subscripts.c \
	analysis/elimination/sums.c \
	analysis/expression.c \
	analysis/expression.h \
	analysis/graph.c \
	analysis/graph.h \
	analysis/hazards.c \
	analysis/hazards.h \
	analysis/library.c \
	analysis/library.h \
	analysis/linked/anchor.c \
	analysis/linked/anchor.h \
	analysis/linked/marks.c \
	analysis/linked/marks.h \
	analysis/linked/pool.c \
	analysis/linked/pool.h \
	analysis/linked/walk.c \
	analysis/linked/walk.h \
	analysis/lockstep/blocks.c \
	analysis/lockstep/lockstep.c \
	analysis/lockstep/lockstep.h \
	analysis/lockstep/macros.c \
	analysis/lockstep/shapes.c \
	analysis/lockstep/sizes.c \
	analysis/lockstep/steps.h \
	analysis/lockstep/types.c \
	analysis/lockstep/variables.c \
	analysis/lockstep/vetting.c \
	analysis/loops/header.c \
	analysis/loops/header.h \
	analysis/loops/loop.c \
	analysis/loops/loop.h \
	analysis/loops/ownership.c \
	analysis/loops/ownership.h \
	analysis/loops/scope.c \
	analysis/loops/scope.h \
	analysis/loops/stretch.c \
	analysis/loops/stretch.h \
	analysis/memory/alias.c \
	analysis/memory/alias.h \
	analysis/memory/conflicts.c \
	analysis/memory/conflicts.h \
	analysis/memory/dependence.c \
	analysis/memory/dependence.h \
	analysis/memory/direction.c \
	analysis/memory/direction.h \
	analysis/memory/flattened.c \
	analysis/memory/flattened.h \
	analysis/memory/footprint.c \
	analysis/memory/footprint.h \
	analysis/memory/guard.c \
	analysis/memory/guard.h \
	analysis/memory/overlap.c \
	analysis/memory/overlap.h \
	analysis/memory/pair.c \
	analysis/memory/pair.h \
	analysis/memory/place.c \
	analysis/memory/place.h \
	analysis/memory/rows.c \
	analysis/memory/rows.h \
	analysis/memory/tables.c \
	analysis/memory/tables.h \
	analysis/normal/build.c \
	analysis/normal/build.h \
	analysis/normal/dump.c \
	analysis/normal/failure.c \
	analysis/normal/loops.c \
	analysis/normal/normal.c \
	analysis/normal/normal.h \
	analysis/normal/normalizer.h \
	analysis/normal/separable.c \
	analysis/normal/separable.h \
	analysis/normal/statements/accumulator.c \
	analysis/normal/statements/assignment.c \
	analysis/normal/statements/update.c \
	analysis/normal/statements/update.h \
	analysis/normal/triangle.c \
	analysis/normal/triangle.h \
	analysis/normal/values/inline.c \
	analysis/normal/values/rebuild.c \
	analysis/normal/values/substitute.c \
	analysis/normal/values/temporary.c \
	analysis/normal/walk.c \
	analysis/openacc/atomic.c \
	analysis/openacc/atomic.h \
	analysis/openacc/attributes.c \
	analysis/openacc/attributes.h \
	analysis/openacc/bare_pointers.c \
	analysis/openacc/bare_pointers.h \
	analysis/openacc/changes.c \
	analysis/openacc/changes.h \
	analysis/openacc/checks.c \
	analysis/openacc/checks.h \
	analysis/openacc/claim.c \
	analysis/openacc/claim.h \
	analysis/openacc/construct.c \
	analysis/openacc/construct.h \
	analysis/openacc/device_type.c \
	analysis/openacc/device_type.h \
	analysis/openacc/implied.c \
	analysis/openacc/implied.h \
	analysis/openacc/privacy.c \
	analysis/openacc/privacy.h \
	analysis/pairs/memory.c \
	analysis/pairs/pairs.c \
	analysis/pairs/pairs.h \
	analysis/paths/paths.c \
	analysis/paths/paths.h \
	analysis/paths/relaxation.c \
	analysis/paths/relaxation.h \
	analysis/program/calls.c \
	analysis/program/calls.h \
	analysis/program/closure.c \
	analysis/program/closure.h \
	analysis/program/hidden.c \
	analysis/program/hidden.h \
	analysis/program/libc.c \
	analysis/program/libc.h \
	analysis/program/linked_type.c \
	analysis/program/pointers/graph.c \
	analysis/program/pointers/graph.h \
	analysis/program/pointers/invoke.c \
	analysis/program/pointers/memory.c \
	analysis/program/pointers/tracer.h \
	analysis/program/pointers/values.c \
	analysis/program/points_to.c \
	analysis/program/points_to.h \
	analysis/program/world.c \
	analysis/program/world.h \
	analysis/proof.c \
	analysis/proof.h \
	analysis/refusal.c \
	analysis/regular/exits.c \
	analysis/regular/orderings.c \
	analysis/regular/orderings.h \
	analysis/regular/regular.c \
	analysis/regular/regular.h \
	analysis/regular/scratch.c \
	analysis/regular/steps.h \
	analysis/regular/temporaries.c \
	analysis/regular/touches.c \
	analysis/regular/wording.c \
	analysis/rehearsal/butterfly.c \
	analysis/rehearsal/butterfly.h \
	analysis/rehearsal/calls.c \
	analysis/rehearsal/control.c \
	analysis/rehearsal/figures.c \
	analysis/rehearsal/layouts.c \
	analysis/rehearsal/prune.c \
	analysis/rehearsal/rehearsal.c \
	analysis/rehearsal/rehearsal.h \
	analysis/rehearsal/roots.c \
	analysis/rehearsal/skeleton.c \
	analysis/rehearsal/skeleton.h \
	analysis/rehearsal/sketcher.h \
	analysis/rehearsal/slots.c \
	analysis/rehearsal/values.c \
	analysis/running/blocks.c \
	analysis/running/checker.h \
	analysis/running/cursor.c \
	analysis/running/faults.c \
	analysis/running/finder.h \
	analysis/running/keys.c \
	analysis/running/keys.h \
	analysis/running/reach.c \
	analysis/running/running.c \
	analysis/running/running.h \
	analysis/running/shape.c \
	analysis/running/slice.c \
	analysis/running/slots.c \
	analysis/running/tracer.h \
	analysis/sampling/cell.c \
	analysis/sampling/formula.c \
	analysis/sampling/memory.c \
	analysis/sampling/quantity.c \
	analysis/sampling/quantity.h \
	analysis/sampling/runner.h \
	analysis/sampling/sampling.c \
	analysis/sampling/sampling.h \
	analysis/sampling/stream.c \
	analysis/sampling/stream.h \
	analysis/sampling/terms.c \
	analysis/sampling/terms.h \
	analysis/sampling/trial.c \
	analysis/sampling/trial.h \
	analysis/scalars/flow.c \
	analysis/scalars/flow.h \
	analysis/scalars/reduction.c \
	analysis/scalars/reduction.h \
	analysis/scalars/selection.c \
	analysis/scalars/sharing.c \
	analysis/scalars/sharing.h \
	analysis/scalars/update.h \
	analysis/scalars/usage.c \
	analysis/scalars/usage.h \
	analysis/settings.c \
	analysis/settings.h \
	analysis/shapes/algebra.c \
	analysis/shapes/facts.c \
	analysis/shapes/facts.h \
	analysis/shapes/shape.c \
	analysis/shapes/shape.h \
	analysis/size.c \
	analysis/size.h \
	analysis/stencil/finder.h \
	analysis/stencil/gauges.c \
	analysis/stencil/interruptions.c \
	analysis/stencil/locals.c \
	analysis/stencil/overlaps.c \
	analysis/stencil/purity.c \
	analysis/stencil/state.c \
	analysis/stencil/stencil.c \
	analysis/stencil/stencil.h \
	analysis/stencil/windows/axes.c \
	analysis/stencil/windows/copy.c \
	analysis/stencil/windows/cuts.c \
	analysis/stencil/windows/headers.c \
	analysis/stencil/windows/lags.c \
	analysis/symbolic/poly.c \
	analysis/symbolic/poly.h \
	analysis/symbolic/range.c \
	analysis/symbolic/range.h \
	analysis/symbolic/solver.c \
	analysis/symbolic/solver.h

matcher_files = \
	matcher/catalogue.c \
	matcher/catalogue.h \
	matcher/comparison/comparison.h \
	matcher/comparison/datum.c \
	matcher/comparison/evaluate.c \
	matcher/comparison/expression.h \
	matcher/comparison/parse.c \
	matcher/computation.c \
	matcher/computation.h \
	matcher/computations.def \
	matcher/kernel_file.c \
	matcher/kernel_file.h \
	matcher/nest/form.c \
	matcher/nest/form.h \
	matcher/nest/nest.c \
	matcher/nest/nest.h \
	matcher/nest/nest_pattern.c \
	matcher/nest/nest_pattern.h \
	matcher/nest/nest_rule.c \
	matcher/nest/nest_rule.h \
	matcher/nest/resemblance.c \
	matcher/nest/resemblance.h \
	matcher/nest/typing.c \
	matcher/nest/typing.h \
	matcher/nest/unify.c \
	matcher/nest/unify.h \
	matcher/regex/atom.c \
	matcher/regex/charset.c \
	matcher/regex/charset.h \
	matcher/regex/compile.c \
	matcher/regex/parse.c \
	matcher/regex/program.h \
	matcher/regex/regex.h \
	matcher/regex/run.c \
	matcher/regex/term.c \
	matcher/regex/term.h \
	matcher/rules/builtin_rules.h \
	matcher/rules/formula.c \
	matcher/rules/formula.h \
	matcher/rules/reader/field.c \
	matcher/rules/reader/field.h \
	matcher/rules/reader/kernel_keys.c \
	matcher/rules/reader/kernel_keys.h \
	matcher/rules/reader/operators.c \
	matcher/rules/reader/operators.h \
	matcher/rules/rule.c \
	matcher/rules/rule.h \
	matcher/rules/rule_file.c \
	matcher/rules/rule_file.h \
	matcher/rules/unbound.c \
	matcher/rules/unbound.h \
	matcher/rules/yaml/as_json.c \
	matcher/rules/yaml/as_json.h \
	matcher/rules/yaml/place.c \
	matcher/rules/yaml/place.h \
	matcher/rules/yaml/tree.c \
	matcher/rules/yaml/tree.h \
	matcher/search/agreement.c \
	matcher/search/agreement.h \
	matcher/search/binding.c \
	matcher/search/binding.h \
	matcher/search/conditions.c \
	matcher/search/conditions.h \
	matcher/search/file/constants.c \
	matcher/search/file/constants.h \
	matcher/search/file/flow.c \
	matcher/search/file/flow.h \
	matcher/search/file/outline.c \
	matcher/search/file/outline.h \
	matcher/search/formula.c \
	matcher/search/formula.h \
	matcher/search/matches.c \
	matcher/search/matches.h \
	matcher/search/search.c \
	matcher/search/search.h \
	matcher/search/searcher.h \
	matcher/search/text_match.c \
	matcher/search/text_match.h \
	matcher/search/tree/anchor.c \
	matcher/search/tree/declaration.c \
	matcher/search/tree/expression.c \
	matcher/search/tree/lists.c \
	matcher/search/tree/machine.c \
	matcher/search/tree/machine.h \
	matcher/search/tree/operands.c \
	matcher/search/tree/pattern.c \
	matcher/search/tree/pattern.h \
	matcher/search/tree/statement.c \
	matcher/search/tree/types.c

transform_files = \
	transform/adviser.h \
	transform/computations/blocking.c \
	transform/computations/blocking.h \
	transform/computations/elimination.c \
	transform/computations/elimination.h \
	transform/computations/lockstep.c \
	transform/computations/lockstep.h \
	transform/computations/pairs.c \
	transform/computations/pairs.h \
	transform/computations/paths.c \
	transform/computations/paths.h \
	transform/computations/recognition.c \
	transform/computations/recognition.h \
	transform/computations/rehearsed.c \
	transform/computations/rehearsed.h \
	transform/computations/running.c \
	transform/computations/running.h \
	transform/computations/sampler.c \
	transform/computations/sampler.h \
	transform/computations/shapes.c \
	transform/computations/shapes.h \
	transform/computations/sparse.c \
	transform/computations/sparse.h \
	transform/device/asks.c \
	transform/device/asks.h \
	transform/device/barrier.h \
	transform/device/declared.c \
	transform/device/declared.h \
	transform/device/offload.c \
	transform/device/offload.h \
	transform/device/placement.c \
	transform/device/placement.h \
	transform/device/residence.c \
	transform/device/residence.h \
	transform/device/stream.c \
	transform/device/stream.h \
	transform/device/variant.c \
	transform/device/variant.h \
	transform/directives.c \
	transform/directives.h \
	transform/editable.c \
	transform/editable.h \
	transform/guest/definitions.c \
	transform/guest/definitions.h \
	transform/guest/guest.c \
	transform/guest/guest.h \
	transform/kernel/binder.h \
	transform/kernel/conversion.c \
	transform/kernel/conversion.h \
	transform/kernel/kernel.c \
	transform/kernel/kernel.h \
	transform/kernel/layout.c \
	transform/kernel/omissions.c \
	transform/kernel/requirements.c \
	transform/kernel/signature.c \
	transform/openacc/directed.c \
	transform/openacc/directed.h \
	transform/openacc/launch.c \
	transform/openacc/launch.h \
	transform/openacc/reach.c \
	transform/openacc/reach.h \
	transform/openacc/shared_loop.c \
	transform/openacc/shared_loop.h \
	transform/openacc/uses.c \
	transform/openacc/uses.h \
	transform/overhead.c \
	transform/overhead.h \
	transform/pin.c \
	transform/pin.h \
	transform/proposal/apart.c \
	transform/proposal/apart.h \
	transform/proposal/effects.c \
	transform/proposal/effects.h \
	transform/proposal/facts.c \
	transform/proposal/facts.h \
	transform/proposal/locator.c \
	transform/proposal/locator.h \
	transform/proposal/loose_call.c \
	transform/proposal/loose_call.h \
	transform/proposal/losses.c \
	transform/proposal/losses.h \
	transform/proposal/operand.c \
	transform/proposal/operand.h \
	transform/proposal/proposal.c \
	transform/proposal/proposal.h \
	transform/proposal/replaceable.c \
	transform/proposal/replaceable.h \
	transform/proposal/requires.c \
	transform/proposal/requires.h \
	transform/proposal/typer.c \
	transform/proposal/typer.h \
	transform/region/atomic.c \
	transform/region/atomic.h \
	transform/region/copies.c \
	transform/region/copies.h \
	transform/region/diagonals.c \
	transform/region/diagonals.h \
	transform/region/naming.c \
	transform/region/naming.h \
	transform/region/passes.c \
	transform/region/passes.h \
	transform/region/region.c \
	transform/region/region.h \
	transform/region/shape.c \
	transform/region/shape.h \
	transform/restructure/dump.c \
	transform/restructure/finish/bounds.c \
	transform/restructure/finish/copies.c \
	transform/restructure/finish/finish.h \
	transform/restructure/finish/lanes.c \
	transform/restructure/finish/projection.c \
	transform/restructure/finish/projection.h \
	transform/restructure/finish/temporaries.c \
	transform/restructure/finish/transfers.c \
	transform/restructure/fusion.c \
	transform/restructure/legality.c \
	transform/restructure/legality.h \
	transform/restructure/machine.c \
	transform/restructure/machine.h \
	transform/restructure/moves/blocks.c \
	transform/restructure/moves/move.c \
	transform/restructure/moves/move.h \
	transform/restructure/moves/order.c \
	transform/restructure/moves/skew.c \
	transform/restructure/moves/tiles.c \
	transform/restructure/offer.c \
	transform/restructure/offer.h \
	transform/restructure/price.c \
	transform/restructure/price.h \
	transform/restructure/profile.c \
	transform/restructure/profile.h \
	transform/restructure/recipe.c \
	transform/restructure/recipe.h \
	transform/restructure/search.c \
	transform/restructure/search.h \
	transform/restructure/sizes.c \
	transform/restructure/sizes.h \
	transform/restructure/steps.c \
	transform/restructure/steps.h \
	transform/restructure/tree.c \
	transform/restructure/tree.h \
	transform/schedule.c \
	transform/schedule.h \
	transform/simd/lanes.h \
	transform/simd/math.c \
	transform/simd/math.h \
	transform/simd/rewrite.c \
	transform/simd/rewrite.h \
	transform/simd/simd.c \
	transform/simd/simd.h \
	transform/simd/survey.c \
	transform/simd/survey.h \
	transform/simd/traffic.c \
	transform/simd/traffic.h \
	transform/site.c \
	transform/site.h \
	transform/work.c \
	transform/work.h

emitter_files = \
	emitter/blocking/blocking.c \
	emitter/blocking/blocking.h \
	emitter/blocking/widening.c \
	emitter/blocking/widening.h \
	emitter/blocking/windows.c \
	emitter/blocking/windows.h \
	emitter/cost.c \
	emitter/cost.h \
	emitter/derive.c \
	emitter/derive.h \
	emitter/device/host.c \
	emitter/device/host.h \
	emitter/device/lent.c \
	emitter/device/lent.h \
	emitter/device/region.c \
	emitter/device/region.h \
	emitter/device/sections.c \
	emitter/device/sections.h \
	emitter/device/stream.c \
	emitter/device/stream.h \
	emitter/device/traffic.c \
	emitter/device/traffic.h \
	emitter/edit.c \
	emitter/edit.h \
	emitter/emit.c \
	emitter/emit.h \
	emitter/fusion.c \
	emitter/fusion.h \
	emitter/kernel/blas.c \
	emitter/kernel/blas.h \
	emitter/kernel/call.c \
	emitter/kernel/call.h \
	emitter/kernel/delay.c \
	emitter/kernel/delay.h \
	emitter/kernel/flat.c \
	emitter/kernel/flat.h \
	emitter/kernel/paths.c \
	emitter/kernel/paths.h \
	emitter/kernel/step_editor.c \
	emitter/kernel/step_editor.h \
	emitter/kernel/terms.c \
	emitter/kernel/terms.h \
	emitter/linked/changes.c \
	emitter/linked/changes.h \
	emitter/linked/linked.c \
	emitter/linked/linked.h \
	emitter/lockstep/call.c \
	emitter/lockstep/declaration.c \
	emitter/lockstep/expression.c \
	emitter/lockstep/routine.c \
	emitter/lockstep/solver.c \
	emitter/lockstep/solver.h \
	emitter/lockstep/structs.c \
	emitter/lockstep/writer.h \
	emitter/model/advice.c \
	emitter/model/advice.h \
	emitter/model/census.c \
	emitter/model/census.h \
	emitter/model/feature.c \
	emitter/model/feature.h \
	emitter/model/features.c \
	emitter/model/features.def \
	emitter/model/features.h \
	emitter/model/memory.c \
	emitter/model/memory.h \
	emitter/model/model.c \
	emitter/model/model.h \
	emitter/model/network.c \
	emitter/model/network.h \
	emitter/model/symbolic.c \
	emitter/model/symbolic.h \
	emitter/nest/bounds.c \
	emitter/nest/leaves.c \
	emitter/nest/names.c \
	emitter/nest/recipe.c \
	emitter/nest/recipe.h \
	emitter/nest/types.c \
	emitter/nest/widening.c \
	emitter/nest/writer.h \
	emitter/openacc/device/clauses.c \
	emitter/openacc/device/compute.c \
	emitter/openacc/device/copies.c \
	emitter/openacc/device/data.c \
	emitter/openacc/device/device.c \
	emitter/openacc/device/device.h \
	emitter/openacc/device/globals.c \
	emitter/openacc/device/item.c \
	emitter/openacc/device/lost_copies.c \
	emitter/openacc/device/members.c \
	emitter/openacc/device/subject.h \
	emitter/openacc/device/variables.c \
	emitter/openacc/device/writer.c \
	emitter/openacc/device/writer.h \
	emitter/openacc/host.c \
	emitter/openacc/host.h \
	emitter/openacc/lower.c \
	emitter/openacc/lower.h \
	emitter/openacc/lowering.c \
	emitter/openacc/lowering.h \
	emitter/openacc/routines.c \
	emitter/openacc/routines.h \
	emitter/openacc/shadows.c \
	emitter/openacc/shadows.h \
	emitter/openacc/slips.c \
	emitter/openacc/slips.h \
	emitter/openacc/unfold.c \
	emitter/openacc/unfold.h \
	emitter/outcome/explanation.c \
	emitter/outcome/explanation.h \
	emitter/outcome/in_force.c \
	emitter/outcome/in_force.h \
	emitter/outcome/outcome.c \
	emitter/outcome/outcome.h \
	emitter/pairs/level.c \
	emitter/pairs/pairs.c \
	emitter/pairs/pairs.h \
	emitter/pairs/writer.h \
	emitter/placement.c \
	emitter/placement.h \
	emitter/plan.c \
	emitter/plan.h \
	emitter/prologue/filling.c \
	emitter/prologue/filling.h \
	emitter/prologue/guest.c \
	emitter/prologue/guest.h \
	emitter/prologue/helpers.c \
	emitter/prologue/helpers.h \
	emitter/prologue/kernel_header.c \
	emitter/prologue/kernel_header.h \
	emitter/prologue/prologue.c \
	emitter/prologue/prologue.h \
	emitter/prologue/shield.c \
	emitter/prologue/shield.h \
	emitter/prologue/template.c \
	emitter/prologue/template.h \
	emitter/region/blocks.c \
	emitter/region/blocks.h \
	emitter/region/counts.c \
	emitter/region/counts.h \
	emitter/region/diagonals.c \
	emitter/region/diagonals.h \
	emitter/region/disturbance.c \
	emitter/region/disturbance.h \
	emitter/region/passes.c \
	emitter/region/passes.h \
	emitter/region/redirect.c \
	emitter/region/redirect.h \
	emitter/region/region.c \
	emitter/region/region.h \
	emitter/region/rehearsal.c \
	emitter/region/rehearsal.h \
	emitter/region/scan.c \
	emitter/region/storage.c \
	emitter/region/storage.h \
	emitter/region/tally.c \
	emitter/region/writer.h \
	emitter/sampling/block.c \
	emitter/sampling/formula.c \
	emitter/sampling/operation.c \
	emitter/sampling/operation.h \
	emitter/sampling/sampler.c \
	emitter/sampling/sampler.h \
	emitter/sampling/writer.h \
	emitter/search.c \
	emitter/search.h \
	emitter/teams/team.c \
	emitter/teams/team.h \
	emitter/teams/touches.c \
	emitter/teams/touches.h \
	emitter/teams/write.c \
	emitter/teams/write.h \
	emitter/text/change.c \
	emitter/text/change.h \
	emitter/text/checks.c \
	emitter/text/checks.h \
	emitter/text/directive.c \
	emitter/text/directive.h \
	emitter/text/formula.c \
	emitter/text/formula.h \
	emitter/text/lines.c \
	emitter/text/lines.h \
	emitter/text/renumbering.c \
	emitter/text/renumbering.h \
	emitter/text/vector.c \
	emitter/text/vector.h \
	emitter/text/warnings.c \
	emitter/text/warnings.h \
	emitter/text/widest.c \
	emitter/text/widest.h \
	emitter/versions.c \
	emitter/versions.h \
	emitter/wide.c \
	emitter/wide.h \
	emitter/writers.c \
	emitter/writers.h

driver_files = \
	driver/build/cc/attempt.c \
	driver/build/cc/attempt.h \
	driver/build/cc/child.c \
	driver/build/cc/child.h \
	driver/build/cc/command.c \
	driver/build/cc/command.h \
	driver/build/cc/compilation.c \
	driver/build/cc/compilation.h \
	driver/build/cc/compiler.c \
	driver/build/cc/compiler.h \
	driver/build/cc/probe.c \
	driver/build/cc/probe.h \
	driver/build/cc/shadow.c \
	driver/build/cc/shadow.h \
	driver/build/cc/versions.c \
	driver/build/cc/versions.h \
	driver/build/database.c \
	driver/build/database.h \
	driver/build/invocation.c \
	driver/build/invocation.h \
	driver/build/meaning.c \
	driver/build/meaning.h \
	driver/build/project.c \
	driver/build/project.h \
	driver/build/quoting.c \
	driver/build/quoting.h \
	driver/calibrate/collection.c \
	driver/calibrate/collection.h \
	driver/calibrate/command.c \
	driver/calibrate/command.h \
	driver/calibrate/entrants.c \
	driver/calibrate/entrants.h \
	driver/calibrate/families.def \
	driver/calibrate/family.c \
	driver/calibrate/family.h \
	driver/calibrate/formula.c \
	driver/calibrate/formula.h \
	driver/calibrate/model_file.c \
	driver/calibrate/model_file.h \
	driver/calibrate/samples.c \
	driver/calibrate/samples.h \
	driver/calibrate/score.c \
	driver/calibrate/score.h \
	driver/calibrate/stopwatch.c \
	driver/calibrate/stopwatch.h \
	driver/calibrate/training.c \
	driver/calibrate/training.h \
	driver/command.c \
	driver/command.h \
	driver/consent.c \
	driver/consent.h \
	driver/diff/align.c \
	driver/diff/align.h \
	driver/diff/diff.c \
	driver/diff/diff.h \
	driver/drawing.c \
	driver/drawing.h \
	driver/files/clashes.c \
	driver/files/clashes.h \
	driver/files/mirror.c \
	driver/files/mirror.h \
	driver/files/output.c \
	driver/files/output.h \
	driver/files/path.c \
	driver/files/path.h \
	driver/files/tree.c \
	driver/files/tree.h \
	driver/files/words.c \
	driver/files/words.h \
	driver/help/completion.c \
	driver/help/completion.h \
	driver/help/help.c \
	driver/help/help.h \
	driver/help/manual.c \
	driver/help/manual.h \
	driver/help/values.c \
	driver/help/values.h \
	driver/match/command.c \
	driver/match/command.h \
	driver/match/comments.c \
	driver/match/comments.h \
	driver/match/fix.c \
	driver/match/fix.h \
	driver/match/inspection.c \
	driver/match/inspection.h \
	driver/match/nests.c \
	driver/match/nests.h \
	driver/match/print/console.c \
	driver/match/print/console.h \
	driver/match/print/listing.c \
	driver/match/print/listing.h \
	driver/match/print/readable.c \
	driver/match/print/readable.h \
	driver/match/print/semgrep_json.c \
	driver/match/print/semgrep_json.h \
	driver/match/rules.c \
	driver/match/rules.h \
	driver/match/scan.c \
	driver/match/scan.h \
	driver/match/targets.c \
	driver/match/targets.h \
	driver/match/testing/pairing.c \
	driver/match/testing/pairing.h \
	driver/match/testing/record.c \
	driver/match/testing/record.h \
	driver/match/testing/test.c \
	driver/match/testing/test.h \
	driver/openacc.c \
	driver/openacc.h \
	driver/options/compiler_flags.c \
	driver/options/compiler_flags.h \
	driver/options/option_table.c \
	driver/options/option_table.h \
	driver/options/options.c \
	driver/options/options.def \
	driver/options/options.h \
	driver/passes.c \
	driver/passes.h \
	driver/plan/file.c \
	driver/plan/file.h \
	driver/plan/replay.c \
	driver/plan/replay.h \
	driver/program.h \
	driver/report/answers.c \
	driver/report/answers.h \
	driver/report/html/book.c \
	driver/report/html/book.h \
	driver/report/html/card.c \
	driver/report/html/card.h \
	driver/report/html/changes.c \
	driver/report/html/changes.h \
	driver/report/html/charts.c \
	driver/report/html/charts.h \
	driver/report/html/code.c \
	driver/report/html/code.h \
	driver/report/html/listing.c \
	driver/report/html/listing.h \
	driver/report/html/markup.c \
	driver/report/html/markup.h \
	driver/report/html/page.c \
	driver/report/html/page.h \
	driver/report/html/plot.c \
	driver/report/html/plot.h \
	driver/report/json.c \
	driver/report/json.h \
	driver/report/measurements.h \
	driver/report/report.c \
	driver/report/report.h \
	driver/report/sarif.c \
	driver/report/sarif.h \
	driver/report/text.c \
	driver/report/text.h \
	driver/stack.c \
	driver/stack.h \
	driver/terminal.c \
	driver/terminal.h \
	driver/translate.c \
	driver/translate.h \
	driver/trial/job.c \
	driver/trial/job.h \
	driver/trial/lab.c \
	driver/trial/lab.h \
	driver/trial/launcher.c \
	driver/trial/launcher.h \
	driver/trial/options.c \
	driver/trial/options.h \
	driver/trial/process.c \
	driver/trial/process.h \
	driver/trial/progress.c \
	driver/trial/progress.h \
	driver/trial/reference.c \
	driver/trial/reference.h \
	driver/trial/statistics.c \
	driver/trial/statistics.h \
	driver/trial/tally.c \
	driver/trial/tally.h \
	driver/trial/variant.c \
	driver/trial/variant.h \
	driver/trial/workspace.c \
	driver/trial/workspace.h \
	driver/tune/breeding.c \
	driver/tune/breeding.h \
	driver/tune/command.c \
	driver/tune/command.h \
	driver/tune/finals.c \
	driver/tune/finals.h \
	driver/tune/genes.c \
	driver/tune/genes.h \
	driver/tune/instrument.c \
	driver/tune/instrument.h \
	driver/tune/ledger.c \
	driver/tune/ledger.h \
	driver/tune/profile.c \
	driver/tune/profile.h \
	driver/tune/promise.c \
	driver/tune/promise.h \
	driver/tune/speculation.c \
	driver/tune/speculation.h \
	driver/verify/blame.c \
	driver/verify/blame.h \
	driver/verify/check.c \
	driver/verify/check.h \
	driver/verify/command.c \
	driver/verify/command.h \
	driver/verify/prices.c \
	driver/verify/prices.h \
	driver/verify/sweep.c \
	driver/verify/sweep.h

EXTRA_DIST = LICENSE bootstrap build-aux/embed.sh build-aux/packages.sh docs emitter/templates \
	kernels lexer/include patterns
EXTRA_DIST += $(driver_texts)

EXTRA_DIST += calibration

# The scanner and the parser, which a release tarball holds ready made ---------------------------

EXTRA_DIST += lexer/scan.l parser/parse.y parser/openacc/grammar.y
BUILT_SOURCES = parser/parse.tab.h parser/openacc/grammar.tab.h
MAINTAINERCLEANFILES = lexer/scan.c parser/parse.tab.c parser/parse.tab.h \
	parser/openacc/grammar.tab.c parser/openacc/grammar.tab.h

if HAVE_FLEX
lexer/scan.c: lexer/scan.l
	$(AM_V_GEN)$(MKDIR_P) lexer && $(FLEX) -o $@ $(srcdir)/lexer/scan.l
endif

if HAVE_BISON
parser/parse.tab.c: parser/parse.y
	$(AM_V_GEN)$(MKDIR_P) parser && $(BISON) -d -o $@ $(srcdir)/parser/parse.y

parser/parse.tab.h: parser/parse.tab.c
	@:

parser/openacc/grammar.tab.c: parser/openacc/grammar.y
	$(AM_V_GEN)$(MKDIR_P) parser/openacc && $(BISON) -d -o $@ $(srcdir)/parser/openacc/grammar.y

parser/openacc/grammar.tab.h: parser/openacc/grammar.tab.c
	@:
endif

# BUILT_SOURCES does not cover `make c2omp`.
parser/openacc/reader.$(OBJEXT) parser/openacc/words.$(OBJEXT): parser/openacc/grammar.tab.h
parser/openacc/operands.$(OBJEXT) parser/adapter.$(OBJEXT) parser/attributes.$(OBJEXT) parser/parser.$(OBJEXT) \
parser/reserved.$(OBJEXT) parser/state.$(OBJEXT) parser/syntax_error.$(OBJEXT): parser/parse.tab.h

# Data that is built into the program ------------------------------------------------------------

# These files are found by wildcard. What is made from them depends on a list of their checksums,
# which changes when one of them is edited, added or deleted.
embedded_sources = lexer/include/*.h kernels/*.c kernels/*.h emitter/templates/*.c \
	emitter/templates/*/*.c calibration/*.c calibration/families/*.c $(driver_texts)
driver_texts = driver/help/completion.bash driver/help/manual.1 driver/report/html/page.css \
	driver/report/html/page.js
rule_sources = patterns/*.yaml
host_files = host/include-path.txt host/predefined.h

existing = cd $(srcdir) && LC_ALL=C ls -d 2>/dev/null
embed = $(SHELL) $(srcdir)/build-aux/embed.sh -C $(srcdir) `$(existing) $(embedded_sources)` \
	-C . $(host_files)
record_checksums = sums=`cd $(srcdir) && cksum $$files </dev/null`; \
	test "$$sums" = "`cat $@ 2>/dev/null`" || echo "$$sums" > $@

embedded.sum: FORCE
	@files=`$(existing) $(embedded_sources)`; $(record_checksums)

rules.sum: FORCE
	@files=`$(existing) $(rule_sources)`; $(record_checksums)

FORCE:

support/embedded_files.c: build-aux/embed.sh embedded.sum $(host_files)
	$(AM_V_GEN)$(MKDIR_P) support && $(embed) > $@.new && mv $@.new $@

if HAVE_YAML
noinst_PROGRAMS = compile-rules
compile_rules_SOURCES = matcher/rules/compile_rules.c matcher/rules/reader/field.c \
	matcher/rules/reader/kernel_keys.c matcher/rules/reader/operators.c matcher/rules/rule.c \
	matcher/rules/rule_file.c matcher/rules/yaml/as_json.c matcher/rules/yaml/place.c \
	matcher/rules/yaml/tree.c
compile_rules_LDADD = libsupport.a $(YAML_LIBS)

matcher/builtin_rules.c: compile-rules$(EXEEXT) rules.sum
	$(AM_V_GEN)$(MKDIR_P) matcher && files=`$(existing) $(rule_sources)`; \
	(cd $(srcdir) && "$(abs_builddir)/compile-rules" $$files) > $@.new && mv $@.new $@
else
matcher/builtin_rules.c: matcher/shipped_rules.c rules.sum
	@cmp -s rules.sum $(srcdir)/matcher/shipped_rules.sum || { \
		echo "patterns/ has changed: install libyaml and run configure again" >&2; exit 1; }
	$(AM_V_GEN)$(MKDIR_P) matcher && cat $(srcdir)/matcher/shipped_rules.c > $@
endif

dist-hook: matcher/builtin_rules.c
	cp matcher/builtin_rules.c $(distdir)/matcher/shipped_rules.c
	cp rules.sum $(distdir)/matcher/shipped_rules.sum

CLEANFILES = embedded.sum rules.sum support/embedded_files.c matcher/builtin_rules.c
DISTCLEANFILES = $(host_files)

# One file to copy to another machine ------------------------------------------------------------

# Its table of files, which also holds libc's headers, takes the place of libsupport.a's.
EXTRA_PROGRAMS = c2omp-static
c2omp_static_SOURCES = $(c2omp_SOURCES)
nodist_c2omp_static_SOURCES = host/static_files.c
c2omp_static_LDADD = $(c2omp_LDADD)
c2omp_static_LDFLAGS = -static -s

host/static_files.c: build-aux/copy-headers.sh support/embedded_files.c
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/copy-headers.sh $(CC) && \
	$(embed) `find host/headers -type f | LC_ALL=C sort` > $@.new && mv $@.new $@

static: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) c2omp-static$(EXEEXT)

CLEANFILES += c2omp-static$(EXEEXT) host/static_files.c
EXTRA_DIST += build-aux/copy-headers.sh
.PHONY: static

# The manual page and the completion, which the program prints from its own tables ---------------

nodist_man1_MANS = c2omp.1
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = c2omp.bash
CLEANFILES += c2omp.1 c2omp.bash

c2omp.1: c2omp$(EXEEXT)
	$(AM_V_GEN)./c2omp$(EXEEXT) --man-page > $@.new && mv $@.new $@

c2omp.bash: c2omp$(EXEEXT)
	$(AM_V_GEN)./c2omp$(EXEEXT) --bash-completion > $@.new && mv $@.new $@

# Tests ------------------------------------------------------------------------------------------

# tests/unit/NAME_test is built from tests/unit/NAME_test.c.
unit_tests = \
	tests/unit/align_test \
	tests/unit/comparison_test \
	tests/unit/containers_test \
	tests/unit/dependence_test \
	tests/unit/diff_test \
	tests/unit/file_test \
	tests/unit/match_test \
	tests/unit/measurement_test \
	tests/unit/model_test \
	tests/unit/numbers_test \
	tests/unit/parser_test \
	tests/unit/pattern_syntax_test \
	tests/unit/points_to_test \
	tests/unit/preprocess_test \
	tests/unit/regex_test \
	tests/unit/rule_file_test \
	tests/unit/scanner_test \
	tests/unit/search_test \
	tests/unit/self_match_test \
	tests/unit/solver_test \
	tests/unit/text_test \
	tests/unit/tree_test \
	tests/unit/types_test \
	tests/unit/variation_test \
	tests/unit/world_test \
	tests/unit/written_test

shell_tests = \
	tests/assertions.sh \
	tests/benchmark.sh \
	tests/calibrate.sh \
	tests/cases.sh \
	tests/catalogue.sh \
	tests/cc.sh \
	tests/cli.sh \
	tests/corpus.sh \
	tests/database.sh \
	tests/full-disk.sh \
	tests/fuzz.sh \
	tests/golden.sh \
	tests/guide.sh \
	tests/headers.sh \
	tests/help.sh \
	tests/include-order.sh \
	tests/kernels.sh \
	tests/limits.sh \
	tests/match.sh \
	tests/nesting.sh \
	tests/offload.sh \
	tests/openacc-device.sh \
	tests/openacc.sh \
	tests/patterns.sh \
	tests/plans.sh \
	tests/products.sh \
	tests/proposals.sh \
	tests/random-device.sh \
	tests/random-lines.sh \
	tests/random-loops.sh \
	tests/random-nests.sh \
	tests/random-sums.sh \
	tests/rehearsals.sh \
	tests/reports.sh \
	tests/resources.sh \
	tests/respellings.sh \
	tests/rule-folders.sh \
	tests/several-files.sh \
	tests/shapes.sh \
	tests/simd.sh \
	tests/slurm.sh \
	tests/stream.sh \
	tests/templates.sh \
	tests/tour.sh \
	tests/tune.sh \
	tests/verify.sh

check_PROGRAMS = tests/generate-loops $(built_unit_tests)
tests_generate_loops_SOURCES = tests/random/expand.c tests/random/expand.h \
	tests/random/generate_loops.c tests/random/grammar.c tests/random/grammar.h \
	tests/random/layout.c tests/random/layout.h
tests_generate_loops_LDADD = libsupport.a

if HAVE_CHECK
built_unit_tests = $(unit_tests)
check_LIBRARIES = tests/unit/libsuite.a
tests_unit_libsuite_a_SOURCES = tests/unit/lexer_fixture.h tests/unit/parser_fixture.h \
	tests/unit/main.c tests/unit/suite.h
LDADD = tests/unit/libsuite.a libc2omp.a libsupport.a $(YAML_LIBS) $(CHECK_LIBS)
else
check-local:
	@echo "The unit tests are left out: configure did not find Check and pkg-config."
	@test "$$CI" != true
endif

TESTS = $(shell_tests) $(built_unit_tests)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export C2OMP='$(abs_builddir)/c2omp' srcdir='$(abs_srcdir)';
EXTRA_DIST += $(shell_tests) tests/cases tests/golden tests/harness tests/kernels tests/products \
	tests/openacc \
	tests/rehearsals \
	tests/builds \
	tests/release \
	tests/sampling \
	tests/shapes \
	tests/stream \
	tests/templates \
	tests/tuning \
	tests/proposals tests/offload tests/random/device tests/random/grammar tests/random/judge.awk tests/random/lines \
	tests/random/respelled tests/random/restructured tests/random/running \
	tests/random/runtime tests/rules

# Else a built-in rule has `make dist` remake the folder tests/cases from a newer tests/cases.sh.
.sh:
	@:

installcheck-local:
	$(DESTDIR)$(bindir)/`echo c2omp | sed '$(transform)'` $(srcdir)/examples/markov.c | \
		grep -c c2omp_gemm

# In a copy, so that this tree's objects stay as they are.
coverage: distdir
	rm -rf coverage-tree && mv $(distdir) coverage-tree
	MAKE='$(MAKE)' $(SHELL) $(srcdir)/build-aux/coverage.sh coverage-tree

clean-local:
	rm -rf coverage-tree fuzzing/objects fuzzing/fuzzer host/headers

EXTRA_DIST += build-aux/coverage.awk build-aux/coverage.sh
.PHONY: coverage
# Fuzzing ----------------------------------------------------------------------------------------

FUZZ_SECONDS = 600
FUZZ_DIR = fuzzing
# What is left out of this list comes from the ordinary libraries, with no instrumentation.
FUZZ_CODE = $(libc2omp_a_SOURCES) $(nodist_libc2omp_a_SOURCES) \
	$(libsupport_a_SOURCES) $(nodist_libsupport_a_SOURCES)

target_sources = tests/fuzz/disk.c tests/fuzz/disk.h tests/fuzz/targets.c tests/fuzz/targets.h
use_fuzz_disk = -Wl,--wrap=file_read,--wrap=file_identity

check_PROGRAMS += tests/fuzz/replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c $(target_sources) support/arena.c
tests_fuzz_replay_CPPFLAGS = $(AM_CPPFLAGS) -DARENA_SHARES_NO_BLOCKS
tests_fuzz_replay_LDADD = $(c2omp_LDADD)
tests_fuzz_replay_LDFLAGS = $(use_fuzz_disk)
EXTRA_DIST += tests/fuzz/build.mk tests/fuzz/fuzzer.c tests/fuzz/kept tests/fuzz/mutate.c \
	tests/fuzz/mutate.h tests/fuzz/nests.c tests/fuzz/run.sh tests/fuzz/seeds.sh tests/fuzz/words

fuzz: all
	@$(MAKE) -s -f $(srcdir)/tests/fuzz/build.mk srcdir='$(srcdir)' CLANG="$${CLANG:-clang-19}" \
		FUZZ_DIR='$(FUZZ_DIR)' LIBS='$(use_fuzz_disk) $(c2omp_LDADD) $(LIBS)' \
		SOURCES='tests/fuzz/fuzzer.c tests/fuzz/mutate.c $(target_sources) $(FUZZ_CODE)'
	@FUZZ_DIR='$(FUZZ_DIR)' $(run_script) $(srcdir)/tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZ)

.PHONY: fuzz

# Examples and benchmarks ------------------------------------------------------------------------

# Naming the folder bench here would make `make dist` run the target bench.
EXTRA_DIST += bench/contest bench/gpu bench/measure.c bench/multiply.c bench/products.c \
	bench/products.h bench/programs bench/race.c bench/run.sh bench/shapes.awk bench/timing.h \
	bench/tuning examples
run_script = C2OMP='$(abs_builddir)/c2omp' CC='$(CC)' bash

demo: all
	@$(run_script) $(srcdir)/examples/demo.sh $(srcdir)/examples/nbody.c \
		$(srcdir)/examples/heat.c $(srcdir)/examples/markov.c

bench: all
	@$(run_script) $(srcdir)/bench/run.sh $(BENCH)

bench-gpu: all
	@$(run_script) $(srcdir)/bench/gpu/run.sh $(BENCH)

.PHONY: FORCE bench bench-gpu demo
