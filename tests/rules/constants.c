void try_whole(void)
{
    const int twelve = 12;
    // ruleid: whole
    whole(twelve >> 1);
    // ruleid: whole
    whole(7 & 14);
    // ruleid: whole
    whole(2 | 6);
    // ruleid: whole
    whole(twelve ^ 10);
    // ok: whole
    whole(twelve | 6);
    // ok: whole
    whole(twelve >> 64);
}

void try_real(void)
{
    const double half = 0.5;
    // ruleid: real
    real(1 + half);
    // ruleid: real
    real(2 - half);
    // ruleid: real
    real(3 * half);
    // ruleid: real
    real((double)3 / 2);
    // ok: real
    real(3 / 2);
    // ok: real
    real(half / 0);
}

void try_attribute(void)
{
    // ruleid: attribute
    __attribute__((aligned(8), unused)) int a;
    // ok: attribute
    __attribute__((aligned(8))) int b;
    // ok: attribute
    int c;
}
