#include "support/formats/utf8.h"

/* By length in bytes. */
static const uint32_t least_code_point[] = {0, 0, 0x80, 0x800, 0x10000};
static const unsigned lead_bits[] = {0, 0x00, 0xC0, 0xE0, 0xF0};

size_t utf8_decode(const char *bytes, uint32_t *code_point)
{
    const unsigned char *at = (const unsigned char *)bytes;
    const size_t length = at[0] < 0x80   ? 1
                          : at[0] < 0xC0 ? 0
                          : at[0] < 0xE0 ? 2
                          : at[0] < 0xF0 ? 3
                                         : 4;
    uint32_t value = at[0] & ~lead_bits[length];
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (at[i] & 0x3FU);
    }
    const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < least_code_point[length] || value > 0x10FFFF || is_surrogate)
        return 0;
    *code_point = value;
    return length;
}

void utf8_encode(Text *out, uint32_t code_point)
{
    unsigned length = 4;
    while (code_point < least_code_point[length])
        length--;
    text_add_char(out, (char)(lead_bits[length] | code_point >> 6 * (length - 1)));
    while (--length)
        text_add_char(out, (char)(0x80 | (code_point >> 6 * (length - 1) & 0x3F)));
}
