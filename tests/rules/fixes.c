void try_forward(void)
{
    // ruleid: forward
    old_log(1, "%d", a + b);
    // ok: forward
    new_log("done", 2);
}

void try_focused(void)
{
    // ruleid: focused
    chmod(path, 0666);
    // ok: focused
    chmod(path, 0644);
}

void try_needless_test(void)
{
    // ruleid: needless-test
    if (item->name) {
        free(item->name);
    }
    // ok: needless-test
    if (item) free(item->name);
}

void try_wider_type(void)
{
    // ruleid: wider-type
    static short *cursor = 0;
    // ok: wider-type
    short value;
}
