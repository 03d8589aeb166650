// error-line: 8
// error-word: undeclared
int main(void)
{
    int a[100];
    for (int i = 0; i < 100; i++)
        a[i] = i;
    return a[i - 1];
}
