#include "tests/fuzz/mutate.h"

#include "support/algorithms/random.h"
#include "tests/fuzz/disk.h"

#include <string.h>

enum { ONE_IN = 8, TRIES = 50, MAX_PIECE = 256 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct {
    size_t begin, end;
} Piece;

typedef bool ByteTest(char c);

static bool is_in_line(char c)
{
    return c != '\n';
}

static bool is_not_blank(char c)
{
    return c != ' ' && c != '\n';
}

/* A run of bytes that pass the test, round a random place `within`. It may be empty. */
static Piece pick(const Input *input, Piece within, ByteTest *belongs, Random *random)
{
    const size_t at = within.begin + random_below(random, within.end - within.begin + 1);
    Piece piece = {at, at};
    while (piece.begin > within.begin && belongs((char)input->bytes[piece.begin - 1]))
        piece.begin--;
    while (piece.end < within.end && belongs((char)input->bytes[piece.end]))
        piece.end++;
    return piece;
}

static bool holds(const Input *input, Piece piece, const char *word)
{
    for (size_t at = piece.begin; at + strlen(word) <= piece.end; at++)
        if (memcmp(input->bytes + at, word, strlen(word)) == 0)
            return true;
    return false;
}

static Piece choose_part(const Input *input, const char *focus, Random *random)
{
    if (random_below(random, ONE_IN) == 0)
        return (Piece){0, input->size};
    const Piece file = {0, disk_first_file_size((const char *)input->bytes, input->size)};
    for (int tries = focus && random_below(random, 2) ? TRIES : 0; tries > 0; tries--) {
        const Piece line = pick(input, file, is_in_line, random);
        if (holds(input, line, focus))
            return line;
    }
    return file;
}

/* What follows the part waits at the end of the room meanwhile. */
static size_t change_bytes(const Input *input, Piece part)
{
    const size_t rest = input->size - part.end, room = input->room - rest - part.begin;
    if (!room)
        return input->size;
    const uint8_t *waiting =
        memmove(input->bytes + input->room - rest, input->bytes + part.end, rest);
    const size_t end =
        part.begin + LLVMFuzzerMutate(input->bytes + part.begin, part.end - part.begin, room);
    memmove(input->bytes + end, waiting, rest);
    return end + rest;
}

/* Puts a copy of one piece in the place of another. */
static size_t replace(const Input *input, Piece old, Piece model)
{
    uint8_t copy[MAX_PIECE];
    const size_t length = model.end - model.begin, rest = input->size - old.end;
    if (length > MAX_PIECE || old.begin + length + rest > input->room)
        return input->size;
    memcpy(copy, input->bytes + model.begin, length);
    memmove(input->bytes + old.begin + length, input->bytes + old.end, rest);
    memcpy(input->bytes + old.begin, copy, length);
    return old.begin + length + rest;
}

/* A name, a phrase or a line gives way to another of the input's, or a line is added. */
static size_t reuse_piece(const Input *input, Piece part, Random *random)
{
    static ByteTest *const kinds[] = {is_word_byte, is_word_byte, is_not_blank, is_in_line};
    ByteTest *const kind = kinds[random_below(random, COUNT_OF(kinds))];
    Piece old = pick(input, part, kind, random),
          model = pick(input, (Piece){0, input->size}, kind, random);
    if (kind == is_in_line && model.end < input->size && random_below(random, 2)) {
        old.end = old.begin;
        model.end++;
    }
    return replace(input, old, model);
}

size_t mutate(Input input, const char *focus, unsigned seed)
{
    Random random = {seed};
    const Piece part = choose_part(&input, focus, &random);
    const size_t size =
        random_below(&random, 2) ? reuse_piece(&input, part, &random) : change_bytes(&input, part);
    return size ? size : LLVMFuzzerMutate(input.bytes, 0, input.room); /* it may not be empty */
}
