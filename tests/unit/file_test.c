/* file_test.c - Reading files, and replacing them without loss. */
#include "support/system/file.h"
#include "tests/unit/suite.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static Arena arena;
static char *folder;
static const char *path, *link_path;

static StagedFile stage(const char *target, const char *string)
{
    Text *content = ARENA_NEW(&arena, Text);
    *content = text_new(&arena);
    text_add(content, string);
    StagedFile staged;
    ck_assert_int_eq(file_stage(&arena, target, content, &staged), 0);
    return staged;
}

static void replace(const char *target, const char *string)
{
    const StagedFile staged = stage(target, string);
    ck_assert_int_eq(file_commit(&staged), 0);
}

static const char *content_of(const char *target)
{
    Text content = text_new(&arena);
    ck_assert_int_eq(file_read(target, 100, &content), 0);
    return content.bytes;
}

static void make_file(void)
{
    folder = format_string(&arena, "file_test.XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    path = format_string(&arena, "%s/file", folder);
    link_path = format_string(&arena, "%s/link", folder);
    replace(path, "old");
}

/* The folder can go only if no temporary file was left in it. */
static void remove_file(void)
{
    unlink(path);
    unlink(link_path);
    ck_assert_int_eq(rmdir(folder), 0);
    arena_free(&arena);
}

START_TEST(nothing_changes_before_the_commit)
{
    const StagedFile staged = stage(path, "new");
    ck_assert_str_eq(content_of(path), "old");
    file_discard(&staged);
    ck_assert_str_eq(content_of(path), "old");
}
END_TEST

START_TEST(a_replaced_file_keeps_its_mode_and_symbolic_links)
{
    ck_assert(chmod(path, 0750) == 0 && symlink("file", link_path) == 0);
    replace(link_path, "new");
    ck_assert_str_eq(content_of(path), "new");
    ck_assert_str_eq(file_identity(&arena, link_path), file_identity(&arena, path));
    struct stat status;
    ck_assert(stat(path, &status) == 0 && (status.st_mode & 0777) == 0750);
}
END_TEST

START_TEST(failures_give_their_cause)
{
    Text content = text_new(&arena);
    StagedFile staged;
    ck_assert_int_eq(file_read(link_path, 100, &content), ENOENT);
    ck_assert_int_eq(file_read(path, 2, &content), EFBIG);
    ck_assert_int_eq(file_stage(&arena, folder, &content, &staged), EISDIR);
    ck_assert_ptr_null(file_identity(&arena, folder));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("file");
    tcase_add_checked_fixture(tests, make_file, remove_file);
    tcase_add_test(tests, nothing_changes_before_the_commit);
    tcase_add_test(tests, a_replaced_file_keeps_its_mode_and_symbolic_links);
    tcase_add_test(tests, failures_give_their_cause);
    Suite *suite = suite_create("file");
    suite_add_tcase(suite, tests);
    return suite;
}
