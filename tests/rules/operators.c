void try_all(void)
{
    // ok: all
    outer(1,
          // ruleid: all
          inner(2));
    // ok: all
    inner(3);
}

void try_all_agree(void)
{
    // ruleid: all-agree
    pair(a, b, a);
    // ok: all-agree
    pair(a, b);
}

void try_either(void)
{
    // ruleid: either
    left(a, 0);
    // ruleid: either
    right(0, b);
    // ok: either
    left(0, a);
}

void try_inside(void)
{
    // ok: inside
    use(p);
    {
        p = borrow();
        work();
        // ruleid: inside
        use(p);
        // ok: inside
        use(q);
    }
    // ok: inside
    use(p);
}

void try_inside_only(void)
{
    // ok: inside-only
    wrap(core());
}

void try_not(void)
{
    // ruleid: not
    send(risky);
    // ok: not
    send(safe,
         // ruleid: not
         send(risky));
}

void try_not_inside(void)
{
    if (b != 0) {
        // ok: not-inside
        divide(a, b);
        // ruleid: not-inside
        divide(b, a);
    }
    // ruleid: not-inside
    divide(a, b);
}

void try_any_sequence(void)
{
    // ok: any-sequence
    repeat(
        // ruleid: any-sequence
        2);
    // ok: any-sequence
    repeat(1);
    // ok: any-sequence
    repeat(3);
}

void try_not_formula(void)
{
    // ruleid: not-formula
    paint(GREEN);
    // ok: not-formula
    paint(BLUE);
}

void try_text(void)
{
    // ruleid: text
    work(); /* FIXME now */
    // ok: text
    work(); /* FIXME later */
}

void try_name_regex(void)
{
    // ruleid: name-regex
    store(password);
    // ruleid: name-regex
    store(PASS);
    // ok: name-regex
    store(bypass);
    // ok: name-regex
    store(passage);
}

void try_group(void)
{
    // ruleid: group
    hash32(bits);
    // ok: group
    hash128(bits);
}

void try_nested_formula(void)
{
    // ruleid: nested-formula
    assert(a[i++] > 0);
    // ok: nested-formula
    assert(calls++ > 0);
    // ok: nested-formula
    assert(a[i] > 0);
}

void try_nested_negative(void)
{
    // ruleid: nested-negative
    format(text);
    // ok: nested-negative
    format(translate(text));
}

void try_typed_condition(void)
{
    float f;
    int i;
    // ruleid: typed-condition
    round_it(f);
    // ruleid: typed-condition
    round_it(i * 0.5);
    // ok: typed-condition
    round_it(i);
    // ok: typed-condition
    round_it(undeclared);
}

void try_comparison(void)
{
    int large = 1 << 12;
    // ruleid: comparison
    buffer(2048);
    // ruleid: comparison
    buffer(large);
    // ok: comparison
    buffer(2049);
    // ok: comparison
    buffer(16);
    // ok: comparison
    buffer(unknown);
}

void try_focus_list(void)
{
    // ok: focus-list
    move(
        // ruleid: focus-list
        a,
        // ok: focus-list
        b,
        // ruleid: focus-list
        c);
}
