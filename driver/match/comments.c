#include "driver/match/comments.h"

#include "support/algorithms/sorted.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char blanks[] = " \t\f\v";

/* The part of a comment that lies on one line, without the signs that open and close it. */
typedef struct {
    const char *text;
    Position at;
    unsigned line;
    unsigned last_line; /* of the whole comment */
} CommentLine;

typedef struct {
    VEC(CommentLine) lines;
    bool *has_code; /* by line number */
} Comments;

/* A quote that is never closed, as in the prose of an `#if 0` arm, ends with its line. */
static const char *skip_literal(const char *at, const char *end)
{
    const char quote = *at++;
    for (; at < end && *at != quote && *at != '\n' && *at != '\r'; at++)
        if (*at == '\\' && at + 1 < end)
            at += starts_with(at + 1, "\r\n") ? 2 : 1;
    return at < end && *at == quote ? at + 1 : at;
}

/* Or one other byte. In a number, a quote only separates digits. */
static const char *skip_word(const char *at)
{
    const bool is_number = *at >= '0' && *at <= '9';
    if (!is_word_byte(*at++))
        return at;
    while (is_word_byte(*at) || (is_number && *at == '\''))
        at++;
    return at;
}

static Position position_of(const Source *source, const char *at)
{
    return source->base + (Position)(at - source->bytes);
}

/* `at` points to the slash that opens the comment. Gives its end. */
static const char *read_comment(Arena *arena, const Source *source, const char *at,
                                Comments *comments)
{
    const char *limit = source->bytes + source->size, *end = at + 2;
    const bool is_block = at[1] == '*';
    while (end < limit &&
           (is_block ? end[0] != '*' || end[1] != '/' : *end != '\n' && *end != '\r'))
        end++;
    const Span body = {position_of(source, at + 2), position_of(source, end)};
    const unsigned last = source_line_number(source, body.end);
    for (unsigned line = source_line_number(source, body.begin); line <= last; line++) {
        Span part = source_line(source, line);
        part.begin = part.begin > body.begin ? part.begin : body.begin;
        part.end = part.end < body.end ? part.end : body.end;
        const char *text = arena_string(arena, source_bytes(source, part.begin), span_length(part));
        VEC_PUSH(arena, comments->lines, (CommentLine){text, part.begin, line, last});
    }
    return is_block && end < limit ? end + 2 : end;
}

/* The scanner keeps no comments, so they are looked for here. */
static Comments read_comments(Arena *arena, const Source *source)
{
    Comments comments = {.has_code = ARENA_ARRAY(arena, bool, source->line_starts.count + 2)};
    const char *at = source_bytes(source, source->line_starts.items[0]);
    for (const char *end = source->bytes + source->size; at < end;) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            at = read_comment(arena, source, at, &comments);
        } else if (strchr(" \t\f\v\r\n", *at)) {
            at++;
        } else {
            comments.has_code[source_line_number(source, position_of(source, at))] = true;
            at = *at == '"' || *at == '\'' ? skip_literal(at, end) : skip_word(at);
        }
    }
    return comments;
}

static int compare_marks(const void *left, const void *right)
{
    const Mark *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

static Marks sorted(Marks marks)
{
    if (marks.count)
        qsort(marks.items, marks.count, sizeof(Mark), compare_marks);
    return marks;
}

/* Adds a mark like `model` for each id in `ids`, which is the rest of the comment's line. */
static void add_marks(Arena *arena, Marks *marks, Mark model, const CommentLine *comment,
                      const char *ids, const char *separators)
{
    do {
        ids += strspn(ids, blanks);
        const size_t length = strcspn(ids, separators);
        size_t kept = length;
        while (kept && strchr(blanks, ids[kept - 1]))
            kept--;
        model.rule = arena_string(arena, ids, kept);
        model.at = comment->at + (Position)(ids - comment->text);
        VEC_PUSH(arena, *marks, model);
        ids += length + strspn(ids + length, ", \t\f\v");
    } while (*ids);
}

/* Gives what follows the colon, or NULL if the comment is no mark of a test. */
static const char *read_test_key(const char *text, MarkKind *kind)
{
    static const char *const keys[] = {[MARK_RULEID] = "ruleid",
                                       [MARK_OK] = "ok",
                                       [MARK_TODO_RULEID] = "todoruleid",
                                       [MARK_TODO_OK] = "todook"};
    text += strspn(text, " \t/*");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!starts_with(text, keys[i]))
            continue;
        const char *rest = text + strlen(keys[i]);
        rest += strspn(rest, blanks);
        *kind = (MarkKind)i;
        return *rest == ':' ? rest + 1 : NULL;
    }
    return NULL;
}

Marks test_marks(Arena *arena, const Source *source)
{
    const Comments comments = read_comments(arena, source);
    /* For a line that holds a mark and no code: the line that the mark speaks of. */
    unsigned *passed_on_to = ARENA_ARRAY(arena, unsigned, source->line_starts.count + 2);
    Marks marks = {0};
    for (size_t i = comments.lines.count; i-- > 0;) {
        const CommentLine *comment = &comments.lines.items[i];
        Mark mark = {.line = comment->last_line + 1};
        const char *ids = read_test_key(comment->text, &mark.kind);
        if (!ids)
            continue;
        if (passed_on_to[mark.line])
            mark.line = passed_on_to[mark.line];
        if (!comments.has_code[comment->line])
            passed_on_to[comment->line] = mark.line;
        add_marks(arena, &marks, mark, comment, ids, ",");
    }
    return sorted(marks);
}

/* Gives the ids that follow `nosem` or `nosemgrep`, or NULL if the text has neither word. */
static const char *read_nosemgrep(const char *text)
{
    for (const char *at = text; *at; at++) {
        if ((at > text && is_word_byte(at[-1])) || strncasecmp(at, "nosem", strlen("nosem")) != 0)
            continue;
        const char *rest = at + strlen("nosem");
        if (strncasecmp(rest, "grep", strlen("grep")) == 0)
            rest += strlen("grep");
        if (!is_word_byte(*rest))
            return *rest == ':' || *rest == '=' ? rest + 1 : rest + strlen(rest);
    }
    return NULL;
}

Marks nosemgrep_marks(Arena *arena, const Source *source)
{
    const Comments comments = read_comments(arena, source);
    Marks marks = {0};
    FOR_EACH(const CommentLine, comment, comments.lines) {
        const char *ids = read_nosemgrep(comment->text);
        const unsigned last = comment->line + !comments.has_code[comment->line];
        for (unsigned line = comment->line; ids && line <= last; line++)
            add_marks(arena, &marks, (Mark){.line = line, .kind = MARK_NOSEMGREP}, comment, ids,
                      ", \t");
    }
    return sorted(marks);
}

/* Semgrep puts the rule file's folders before an id, with dots between. */
static bool names_rule(const char *written, const char *rule)
{
    const size_t before = strlen(written) - strlen(rule);
    return ends_with(written, rule) && (before == 0 || written[before - 1] == '.');
}

bool is_silenced(const Marks *marks, unsigned line, const char *rule)
{
    for (size_t i = COUNT_BELOW(*marks, Mark, line, line);
         i < marks->count && marks->items[i].line == line; i++)
        if (!*marks->items[i].rule || names_rule(marks->items[i].rule, rule))
            return true;
    return false;
}
