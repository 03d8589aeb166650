/* With -DRUNNING each call depends on the last, which main.c does not show. */
double weight(int i)
{
    double value = i % 5 + 0.5;
#ifdef RUNNING
    static double total;
    value = total += value;
#endif
    return value;
}
