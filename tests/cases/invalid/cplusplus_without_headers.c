// error-line: 3
// error-word: c++
void swap(double &a, double &b)
{
    double t = a;
    a = b;
    b = t;
}
