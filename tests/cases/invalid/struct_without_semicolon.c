// error-line: 5
// error-word: ;
struct point {
    double x, y;
}

int main(void)
{
    return 0;
}
