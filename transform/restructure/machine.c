#include "transform/restructure/machine.h"

#include <stdlib.h>
#include <string.h>

#define KIB INT64_C(1024)

const Machine DEFAULT_MACHINE = {.cores = 8,
                                 .vector_bytes = 32,
                                 .line_bytes = 64,
                                 .cache_bytes = {32 * KIB, 1024 * KIB, 8192 * KIB},
                                 .team_start = 10000};

typedef struct {
    const char *key;
    int64_t *value;
    int64_t least, greatest;
    bool is_given;
} Entry;

static const char BLANKS[] = " \t";

/* As in 48K or 32MiB; -1 if it is no such number. */
static int64_t read_amount(const char *text, size_t length)
{
    static const char *const units[][3] = {
        {"", "", ""}, {"K", "KB", "KiB"}, {"M", "MB", "MiB"}, {"G", "GB", "GiB"}};
    const size_t digits = strspn(text, "0123456789");
    const char *unit = text + digits + strspn(text + digits, BLANKS);
    const size_t unit_length = unit < text + length ? (size_t)(text + length - unit) : 0;
    for (size_t power = 0; power < COUNT_OF(units) && digits && digits < 10; power++)
        for (size_t i = 0; i < COUNT_OF(units[power]); i++)
            if (strlen(units[power][i]) == unit_length && starts_with(unit, units[power][i]))
                return strtoll(text, NULL, 10) << 10 * power;
    return -1;
}

static bool read_line(Context *context, const Source *source, Span line, Entry *entries)
{
    const char *start = source_bytes(source, line.begin), *key = start + strspn(start, BLANKS);
    size_t length = strcspn(key, "#\r\n");
    while (length && strchr(BLANKS, key[length - 1]))
        length--;
    if (!length && (*key || key >= start + span_length(line)))
        return true;
    const size_t key_length = strcspn(key, " \t=:#\r\n");
    const char *equals = key + key_length + strspn(key + key_length, BLANKS);
    const Position at = line.begin + (Position)(key - start);
    Entry *entry = entries;
    Text keys = text_new(context->arena);
    for (; entry->key && (strlen(entry->key) != key_length || !starts_with(key, entry->key));
         entry++) {
        text_separate(&keys, ", ");
        text_add(&keys, entry->key);
    }
    if (!entry->key || *equals != '=' || entry->is_given) {
        diag_error(&context->diags, (Span){at, at}, "%s%s",
                   !entry->key       ? "expected one of these keys: "
                   : entry->is_given ? "this key is given twice"
                                     : "expected '=' after the key",
                   entry->key ? "" : keys.bytes);
        return false;
    }
    const char *value = equals + 1 + strspn(equals + 1, BLANKS);
    *entry->value = value < key + length ? read_amount(value, (size_t)(key + length - value)) : -1;
    entry->is_given = true;
    if (*entry->value >= entry->least && *entry->value <= entry->greatest)
        return true;
    const Position value_at = at + (Position)(value - key);
    diag_error(&context->diags, (Span){value_at, value_at},
               "'%s' must be a whole number from %lld to %lld, perhaps with K, M or G", entry->key,
               (long long)entry->least, (long long)entry->greatest);
    return false;
}

bool machine_read(Context *context, const char *path, Machine *machine)
{
    const int64_t most_bytes = 64 * KIB * KIB * KIB;
    Entry entries[] = {{"cores", &machine->cores, 1, 4096, false},
                       {"vector-bytes", &machine->vector_bytes, 8, 256, false},
                       {"line-bytes", &machine->line_bytes, 8, 1024, false},
                       {"l1-bytes", &machine->cache_bytes[0], KIB, most_bytes, false},
                       {"l2-bytes", &machine->cache_bytes[1], KIB, most_bytes, false},
                       {"l3-bytes", &machine->cache_bytes[2], KIB, most_bytes, false},
                       {"team-start-cycles", &machine->team_start, 1, 100000000, false},
                       {0}};
    const Source *source = context_read(context, path, (Span){0});
    bool is_good = source != NULL;
    const unsigned count = source ? source_line_number(source, source->base + source->size) : 0;
    for (unsigned number = 1; number <= count && is_good; number++)
        is_good = read_line(context, source, source_line(source, number), entries);
    return is_good;
}
