void try_neighbours(void)
{
    // ruleid: neighbours
    ping();
    pong();
    // ok: neighbours
    ping();
    other();
    pong();
}

void try_inwards(void)
{
    // ruleid: inwards
    lock(a);
    unlock(a);
    // ruleid: inwards
    lock(b);
    while (busy())
        if (done()) {
            unlock(b);
        }
    unlock(c);
    // ok: inwards
    lock(c);
    if (flag) {
        // ok: inwards
        lock(d);
    }
    unlock(d);
}

void try_effect(void)
{
    // ruleid: effect
    prepare();
    x = fetch();
    // ruleid: effect
    prepare();
    int y = fetch();
    // ruleid: effect
    prepare();
    print(fetch());
    // ok: effect
    prepare();
    if (flag)
        fetch();
    // ruleid: effect
    prepare();
    return fetch();
}

void try_deep_statement(void)
{
    // ruleid: deep-statement
    drop(p);
    if (*p > 0)
        work();
    // ok: deep-statement
    drop(q);
    use(q);
}

void try_branch(void)
{
    // ruleid: branch
    if (failed) return 1;
    // ruleid: branch
    if (failed) { return 2; } else { work(); }
    // ok: branch
    if (failed) { clean(); return 3; }
    // ok: branch
    if (!failed) return 4;
}

void try_otherwise(void)
{
    // ruleid: otherwise
    if (sunny) walk(); else { }
    // ok: otherwise
    if (sunny) { walk(); }
}

void try_counted_loop(void)
{
    // ruleid: counted-loop
    for (i = 0; i <= last; i++) work();
    // ruleid: counted-loop
    for (int j = 0; j <= last; j++) { work(); }
    // ok: counted-loop
    for (i = 0; i <= last; j++) work();
    // ok: counted-loop
    for (i = 1; i <= last; i++) work();
}

void try_any_header(void)
{
    // ruleid: any-header
    for (;;) poll();
    // ruleid: any-header
    for (int i = 0; i < n; i++) { work(); if (i) { poll(); } }
    // ok: any-header
    for (;;) work();
    // ok: any-header
    while (1) poll();
}

void try_any_part(void)
{
    // ruleid: any-part
    for (i = 0; running; i++) work();
    // ruleid: any-part
    for (; running;) work();
    // ok: any-part
    for (i = 0; stopped; i++) work();
}

void try_while_loops(void)
{
    // ruleid: while-loops
    while (waiting(1)) ;
    // ok: while-loops
    do work(); while (waiting(1));
}

void try_any_result(void)
{
    // ruleid: any-result
    give_up();
    return -1;
    // ruleid: any-result
    give_up();
    return;
    // ok: any-result
    give_up();
    exit(1);
}

void try_bodies(void)
{
    // ruleid: bodies
    if (fork_here) { f(); g(); } else { f(); g(); }
    // ok: bodies
    if (fork_here) { f(); g(); } else { f(); }
}

void try_clauses(void)
{
    // ruleid: clauses
    switch (colour) { default: f(); break; case BLUE: case RED: g(); }
    // ok: clauses
    switch (colour) { case RED: g(); }
}

void try_macro_loop(void)
{
    // ruleid: macro-loop
    for_each(item, list) { discard(item); }
    // ok: macro-loop
    for_each(item, list) { discard(list); }
}

void try_any_macro_loop(void)
{
    // ruleid: any-macro-loop
    each_row(row, table->rows) { print(row); }
    // ok: any-macro-loop
    each_column(column, table) { print(column); }
}
