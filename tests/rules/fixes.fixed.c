void try_forward(void)
{
    // ruleid: forward
    new_log("%d", a + b, 1);
    // ok: forward
    new_log("done", 2);
}

void try_focused(void)
{
    // ruleid: focused
    chmod(path, 0666 & ~02);
    // ok: focused
    chmod(path, 0644);
}

void try_needless_test(void)
{
    // ruleid: needless-test
    free(item->name);
    // ok: needless-test
    if (item) free(item->name);
}

void try_wider_type(void)
{
    // ruleid: wider-type
    static long *cursor = 0;
    // ok: wider-type
    short value;
}
