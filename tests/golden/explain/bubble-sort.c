/* A sort has the subscripts of a stencil, but is not spoken of as one. */
void sort(int n, int *a)
{
    int swapped;
    do {
        swapped = 0;
        for (int j = 0; j < n - 1; j++)
            if (a[j] > a[j + 1]) {
                const int held = a[j];
                a[j] = a[j + 1];
                a[j + 1] = held;
                swapped = 1;
            }
    } while (swapped);
}
