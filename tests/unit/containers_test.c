/* containers_test.c - Arenas, vectors, maps and names. */
#include "support/map.h"
#include "support/name.h"
#include "support/text.h"
#include "tests/unit/suite.h"

/* Enough to make every container move several times. */
enum { MANY = 20000 };

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

START_TEST(allocations_are_zeroed_aligned_and_apart)
{
    const size_t sizes[] = {1, 3, 8, 1000, 16384, 16385, 70000, 5};
    char *objects[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        objects[i] = arena_alloc(&arena, sizes[i]);
        ck_assert_uint_eq((uintptr_t)objects[i] % sizeof(double), 0);
        ck_assert(objects[i][0] == 0 && objects[i][sizes[i] - 1] == 0);
        memset(objects[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        ck_assert(objects[i][0] == (int)i + 1 && objects[i][sizes[i] - 1] == (int)i + 1);
}
END_TEST

START_TEST(an_arena_can_be_used_again)
{
    ck_assert_ptr_nonnull(arena_alloc(&arena, 0));
    arena_free(&arena);
    ck_assert_str_eq(arena_string(&arena, "abcdef", 3), "abc");
}
END_TEST

START_TEST(vectors_that_grow_together_keep_their_items)
{
    VEC(int) up = {0}, down = {0};
    for (int i = 0; i < MANY; i++) {
        VEC_PUSH(&arena, up, i);
        VEC_PUSH(&arena, down, -i);
    }
    int in_place = 0;
    for (int i = 0; i < MANY; i++)
        in_place += up.items[i] == i && down.items[i] == -i;
    ck_assert_int_eq(in_place, MANY);
    ck_assert_int_eq(VEC_LAST(down), 1 - MANY);
}
END_TEST

START_TEST(a_map_keeps_the_last_value_of_each_key)
{
    const char *keys = arena_alloc(&arena, MANY + 1);
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, keys));
    for (int i = 0; i < MANY; i++) {
        map_set(&arena, &map, &keys[i], "replaced");
        map_set(&arena, &map, &keys[i], &keys[MANY - i]);
    }
    int found = 0;
    for (int i = 0; i < MANY; i++)
        found += map_get(&map, &keys[i]) == &keys[MANY - i];
    ck_assert_int_eq(found, MANY);
    ck_assert_uint_eq(map.count, MANY);
    ck_assert_ptr_null(map_get(&map, &keys[MANY]));
}
END_TEST

START_TEST(equal_spellings_are_one_name)
{
    Names names = {.arena = &arena};
    const Name *first = intern(&names, "index+1", 5);
    for (int i = 0; i < MANY; i++)
        intern_string(&names, format_string(&arena, "name%d", i));
    ck_assert_ptr_eq(intern_string(&names, "index"), first);
    ck_assert(name_is(first, "index") && !name_is(first, "inde") && !name_is(NULL, ""));
    ck_assert_uint_eq(intern_string(&names, "name99")->id, 100);
    ck_assert(names_have_prefix(&names, "ind") && !names_have_prefix(&names, "index+"));
}
END_TEST

START_TEST(a_name_table_is_null_until_set)
{
    Names names = {.arena = &arena};
    const Name *a = intern_string(&names, "a"), *b = intern_string(&names, "b");
    NameTable table = {0};
    name_table_set(&arena, &table, b, &names);
    ck_assert_ptr_null(name_table_get(&table, a));
    ck_assert_ptr_eq(name_table_get(&table, b), &names);
    ck_assert_ptr_null(name_table_get(&table, intern_string(&names, "c")));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("containers");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_test(tests, allocations_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, an_arena_can_be_used_again);
    tcase_add_test(tests, vectors_that_grow_together_keep_their_items);
    tcase_add_test(tests, a_map_keeps_the_last_value_of_each_key);
    tcase_add_test(tests, equal_spellings_are_one_name);
    tcase_add_test(tests, a_name_table_is_null_until_set);
    Suite *suite = suite_create("containers");
    suite_add_tcase(suite, tests);
    return suite;
}
