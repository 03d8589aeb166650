#define MINUTE 60
enum { SIXTY = 60 };

void try_arguments(void)
{
    // ruleid: arguments
    log_it(urgent);
    // ruleid: arguments
    log_it(a, b, urgent, c);
    // ok: arguments
    log_it(a, b);
    // ok: arguments
    log_it(!urgent);
}

void try_any_string(void)
{
    const char *fixed = "ls";
    const char *either = flag ? "ls" : "pwd";
    // ruleid: any-string
    run("");
    // ruleid: any-string
    run("a" "b");
    // ruleid: any-string
    run("%" PRIu64);
    // ruleid: any-string
    run(fixed);
    // ruleid: any-string
    run(either);
    // ok: any-string
    run(input);
    // ok: any-string
    run('c');
}

void try_string_array(void)
{
    char kept[] = "ls", grown[64] = "ls ", poked[] = "ls", shared[] = "ls", late[64] = "ls";
    n = sizeof kept + kept[0];
    // ruleid: string-array
    execute(kept);
    strcat(grown, input);
    // ok: string-array
    execute(grown);
    poked[0] = c;
    // ok: string-array
    execute(poked);
    p = &shared[1];
    // ok: string-array
    execute(shared);
    while (more()) {
        // ok: string-array
        execute(late);
        strcat(late, input);
    }
}

void try_string_contents(void)
{
    // ruleid: string-contents
    rename_to("a", "a");
    // ok: string-contents
    rename_to("a", "b");
    // ok: string-contents
    rename_to(a, a);
}

void try_deep(void)
{
    // ruleid: deep
    check(secret(1));
    // ruleid: deep
    check(a && !f(b[secret(k)]));
    // ok: deep
    check(secret);
    // ok: deep
    secret(check(1));
}

void try_by_value(void)
{
    const int fixed = 6 * 10;
    int set, changed = 60, forked = 60, escaped = 60;
    set = 60;
    changed++;
    if (flag)
        forked = 30;
    read_into(&escaped);
    // ruleid: by-value
    nap(0x3C);
    // ruleid: by-value
    nap(60UL);
    // ruleid: by-value
    nap(MINUTE);
    // ruleid: by-value
    nap(SIXTY);
    // ruleid: by-value
    nap(fixed);
    // ruleid: by-value
    nap(set);
    // ok: by-value
    nap(61);
    // ok: by-value
    nap(60.0);
    // ok: by-value
    nap(changed);
    // ok: by-value
    nap(forked);
    // ok: by-value
    nap(escaped);
}

void try_in_loop(void)
{
    int i = 0;
    // ruleid: in-loop
    step(i);
    while (more()) {
        // ok: in-loop
        step(i);
        i = next();
    }
}

void try_any_order(void)
{
    // ruleid: any-order
    open_with(WRITE | READ);
    // ruleid: any-order
    open_with(READ | CREATE | WRITE);
    // ok: any-order
    open_with(READ | CREATE);
    // ok: any-order
    open_with(READ & WRITE);
}

void try_in_order(void)
{
    // ruleid: in-order
    x = (width * height) + (margin);
    // ok: in-order
    x = height * width + margin;
    // ok: in-order
    x = margin + width * height;
    // ok: in-order
    x = width * (height + margin);
}

void try_chain(void)
{
    // ruleid: chain
    x = ready && willing;
    // ruleid: chain
    x = ready && (able && willing);
    // ok: chain
    x = willing && ready;
    // ok: chain
    x = ready || willing;
}

void try_initialized(void)
{
    // ruleid: initialized
    a = fresh();
    // ruleid: initialized
    int b = fresh();
    // ruleid: initialized
    char c, *d = fresh();
    // ok: initialized
    a += fresh();
    // ok: initialized
    a = fresh() + 1;
}

void try_cast(void)
{
    // ruleid: cast
    p = (char *)reserve(4);
    // ok: cast
    p = *reserve(4);
}

void try_macro(void)
{
    #define TWICE(x) (2 * (x))
    // ruleid: macro
    y = TWICE(a);
    #if 0
    // ruleid: macro
    y = TWICE(b);
    #endif
    // ok: macro
    y = (2 * (a));
    // ok: macro
    y = "TWICE(a)"; /* TWICE(a) */
}

void try_values(void)
{
    // ruleid: values
    int digits[] = {1, 5, 7, 9};
    // ruleid: values
    int rows[][2] = {{0, 0}, {1, 9}};
    // ok: values
    int others[] = {9, 1};
}

void try_designated(void)
{
    // ruleid: designated
    p = (struct point){.y = 2, .z = 3, .x = 0};
    // ok: designated
    p = (struct point){.x = 1, .y = 2};
}
