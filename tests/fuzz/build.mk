# build.mk - Builds the fuzzer in FUZZ_DIR, from objects of its own. `make fuzz` runs it from the
# top of the build tree, and sets that, srcdir, SOURCES, CLANG and LIBS.

# The arena gives each object a block of its own, so that AddressSanitizer sees its ends.
# Tracing comparisons would take a third of the time, and the dictionaries hold the words anyway.
flags = -std=c11 -D_XOPEN_SOURCE=700 -DARENA_SHARES_NO_BLOCKS -I. -I$(srcdir) -O1 -gline-tables-only \
	-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
objects = $(patsubst %.c,$(FUZZ_DIR)/objects/%.o,$(filter %.c,$(SOURCES)))

vpath %.c $(srcdir)

$(FUZZ_DIR)/fuzzer: $(objects)
	$(CLANG) $(flags) $(objects) $(LIBS) -o $@

$(FUZZ_DIR)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CLANG) $(flags) -MMD -MP -c $< -o $@

-include $(objects:.o=.d)
