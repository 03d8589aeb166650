#include "lexer/macros/features.h"

#include "support/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 63 };

/* An attribute may be written `pure` or `__pure__`. */
static bool is_attribute_among(const char *name, const char *attributes)
{
    char bare[LONGEST_NAME + 1];
    const size_t length = strlen(name);
    if (length <= 4 || length > LONGEST_NAME || !starts_with(name, "__") || !ends_with(name, "__"))
        return is_one_of(name, attributes);
    snprintf(bare, sizeof bare, "%.*s", (int)length - 4, name + 2);
    return is_one_of(bare, attributes);
}

bool is_gnu_attribute(const char *name)
{
    return is_attribute_among(
        name, "alias aligned alloc_align alloc_size always_inline artificial assume_aligned "
              "cleanup cold common const constructor deprecated destructor error fallthrough "
              "flatten format format_arg gnu_inline hot ifunc leaf malloc may_alias mode naked "
              "no_instrument_function no_sanitize no_sanitize_address no_sanitize_thread "
              "no_stack_protector nocommon noinline nonnull nonstring noreturn nothrow packed pure "
              "retain returns_nonnull returns_twice section sentinel target target_clones "
              "tls_model transparent_union unavailable unused used vector_size visibility "
              "warn_unused_result warning weak weakref");
}

unsigned standard_attribute_date(const char *name)
{
    if (is_attribute_among(name, "deprecated fallthrough maybe_unused"))
        return 201904;
    return is_attribute_among(name, "nodiscard") ? 202003 : 0;
}

bool is_compiler_builtin(const char *name)
{
    static const char prefix[] = "__builtin_";
    if (!starts_with(name, prefix))
        return starts_with(name, "__sync_") || starts_with(name, "__atomic_");
    return is_one_of(
        name + strlen(prefix),
        "FILE FUNCTION LINE abort abs add_overflow alloca assume_aligned bswap16 bswap32 bswap64 "
        "ceil choose_expr classify_type clrsb clz clzl clzll constant_p convertvector copysign "
        "cpu_init cpu_supports ctz ctzl ctzll dynamic_object_size expect expect_with_probability "
        "fabs fabsf fabsl  ffs ffsl ffsll floor fma fmaf fmax fmin fpclassify frame_address "
        "huge_val huge_valf inf inff isfinite isinf isinf_sign isnan isnormal labs llabs memchr "
        "memcmp memcpy memmove memset mul_overflow nan nanf object_size offsetof parity parityl "
        "parityll popcount popcountl popcountll prefetch return_address sadd_overflow "
        "saddl_overflow saddll_overflow shufflevector signbit smul_overflow smull_overflow "
        "smulll_overflow sqrt sqrtf ssub_overflow ssubl_overflow ssubll_overflow strcmp strlen "
        "sub_overflow trap types_compatible_p uadd_overflow uaddl_overflow uaddll_overflow "
        "umul_overflow umull_overflow umulll_overflow unreachable usub_overflow usubl_overflow "
        "usubll_overflow va_copy va_end va_start");
}
