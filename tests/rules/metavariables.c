void try_repeated(void)
{
    // ruleid: repeated
    same(a[i + 1], a[i+1]);
    // ruleid: repeated
    same((a), a);
    // ruleid: repeated
    same(16, 0x10);
    // ok: repeated
    same(a[i], a[j]);
    // ok: repeated
    same(a + b, b + a);
    // ok: repeated
    same(a);
}

void try_anonymous(void)
{
    // ruleid: anonymous
    two(a, b + 1);
    // ok: anonymous
    two(a);
    // ok: anonymous
    two(a, b, c);
}

void try_sequence(void)
{
    // ruleid: sequence
    x = first(a, b) + second(a, b);
    // ruleid: sequence
    x = first() + second();
    // ok: sequence
    x = first(a, b) + second(a);
    // ok: sequence
    x = first(a, b) + second(b, a);
}

void try_callee(void)
{
    // ruleid: callee
    spend(token);
    // ruleid: callee
    table[2]->run(token);
    // ok: callee
    spend(token, 1);
}

void try_member(void)
{
    // ruleid: member
    left->size = right->size;
    // ok: member
    left->size = right->count;
    // ok: member
    left.size = right.size;
}

void try_label(void)
{
    // ruleid: label
    goto next;
    next:
    // ok: label
    goto last;
    other:
    work();
    last:;
}

void try_statement(void)
{
    // ruleid: statement
    if (twin) x = 1; else x = 1;
    // ruleid: statement
    if (twin) { f(); g(); } else { f(); g(); }
    // ok: statement
    if (twin) x = 1; else x = 2;
}

void try_scoped(void)
{
    char *p, *q;
    // ruleid: scoped
    release(p);
    touch(p);
    // ok: scoped
    release(q);
    {
        char *q;
        touch(q);
    }
}

void try_type_variable(void)
{
    // ruleid: type-variable
    a = (struct node *)grab(sizeof(struct node));
    // ruleid: type-variable
    b = (unsigned long *)grab(sizeof(long unsigned int));
    // ruleid: type-variable
    c = (unknown_t *)grab(sizeof(unknown_t));
    // ok: type-variable
    d = (long *)grab(sizeof(int));
}

void try_typed(void)
{
    struct { char *name; int age; } person;
    typedef char *text;
    text title;
    char **names;
    const char *fixed;
    // ruleid: typed
    show(person.name);
    // ruleid: typed
    show(names[0]);
    // ruleid: typed
    show(title);
    // ruleid: typed
    show(fixed);
    // ruleid: typed
    show("literal");
    // ruleid: typed
    show((char *)undeclared);
    // ok: typed
    show(person.age);
    // ok: typed
    show(names);
    // ok: typed
    show(undeclared);
}

void try_typed_unknown(void)
{
    handle_t handle;
    other_t other;
    // ruleid: typed-unknown
    close_it(handle);
    // ok: typed-unknown
    close_it(other);
}

void try_typed_alike(void)
{
    int i, j;
    long n;
    // ruleid: typed-alike
    swap(i, j);
    // ok: typed-alike
    swap(i, n);
}
