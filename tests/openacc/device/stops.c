/* Each argument picks a fault that shows only at run time. */
// stops: 1 in main(): a is not present on the device
// stops: 2 a is only partly present
// stops: 3 a is not present
// stops: 4 b leads to data that is not on the device
// stops: 5 fixed is not present
// stops: 6 a is not present
// stops: 7 a is only partly present
// stops: 8 list.cells leads to data that is not on the device
// stops: 9 b leads to data that is not on the device
#include "check.h"

static double *lookalike(double *p)
{
    return rand() < 0 ? 0 : p;
}

int main(int count, char **arguments)
{
    const int fault = count > 1 ? atoi(arguments[1]) : 0;
    double *a = calloc(10, sizeof *a), *b = lookalike(a + 2), fixed[2] = {0, 0};
    if (fault == 1) {
#pragma acc serial present(a[0:10])
        a[0] = 1;
    } else if (fault == 2) {
#pragma acc enter data copyin(a[0:5])
#pragma acc enter data copyin(a[0:10])
    } else if (fault == 3) {
#pragma acc update self(a[0:10])
    } else if (fault == 4) {
#pragma acc serial
        b[count] = 1;
    } else if (fault == 5) {
#pragma acc serial default(present)
        fixed[1] = 1;
    } else if (fault == 6) {
#pragma acc host_data use_device(a)
        b = a;
    } else if (fault == 7) {
#pragma acc data copy(a[4:2])
#pragma acc serial copy(a[0:2], a[1:4])
        a[0] = 1;
    } else if (fault == 8) {
        struct { double *cells; } list = {a};
#pragma acc serial
        list.cells[0] = 1;
    } else if (fault == 9) { /* it begins where what is present ends */
#pragma acc serial copy(a[0:2])
        b[count] = 1;
    }
    free(a);
    return (int)fixed[1];
}
