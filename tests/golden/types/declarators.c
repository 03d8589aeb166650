static int *rows[3], (*matrix)[3];
void (*signal(int, void (*)(int)))(int);
const char greeting[] = "hello";
enum colour { red, green = 4, blue } paint;

double sum(int n, const double a[restrict n][n], int compare(void))
{
    typedef float row[n];
    static __typeof__(&a) last;
    return 0;
}

old(a, b) char b[];
{
    return a;
}
