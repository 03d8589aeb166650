# awk -v shape=NAME -v n=COUNT -f shapes.awk - Prints a C file that is large in one way.

function functions(    i) {
    for (i = 0; i < n; i++) {
        printf "double f%d(int n, double *x, const double *y)\n{\n    double sum = 0;\n", i
        printf "    for (int i = 0; i < n; i++) {\n        x[i] += %d * y[i];\n", i
        print "        sum += x[i];\n    }\n    return sum;\n}"
    }
}

function loops(    i) {
    print "void f(int n, double *x, double *y)\n{\n    int i;\n    double t;"
    for (i = 0; i < n; i++) {
        printf "    for (i = 0; i < n; i++) {\n        t = y[i + %d];\n", i
        printf "        x[i] = t * x[i + %d];\n    }\n", i % 3 == 0
    }
    print "}"
}

function body(    i) {
    printf "double x[100][%d], y[%d];\nvoid f(void)\n{\n", n, n + 100
    print "    for (int i = 0; i < 100; i++) {"
    for (i = 0; i < n; i++)
        printf "        double t%d = y[i + %d];\n        x[i][%d] += t%d;\n", i, i, i, i
    print "    }\n}"
}

function macros(    i) {
    print "#define TWICE(x) ((x) + (x))\n#define JOIN(a, b) a##b"
    for (i = 0; i < n; i++) {
        printf "#ifndef SIZE%d\n#define SIZE%d %d\n#endif\n#if SIZE%d %% 2\n", i, i, i, i
        printf "int JOIN(odd, %d) = TWICE(SIZE%d);\n#else\n", i, i
        printf "int JOIN(even, %d) = TWICE(TWICE(SIZE%d));\n#endif\n", i, i
    }
}

function initializers(    i) {
    print "const struct { int key; double weights[3]; const char *name; } table[] = {"
    for (i = 0; i < n; i++)
        printf "    {%d, {%d.5, -1, 2e3}, \"entry %d\"},\n", i, i, i
    print "};"
}

BEGIN {
    if (shape == "functions") functions()
    else if (shape == "loops") loops()
    else if (shape == "body") body()
    else if (shape == "macros") macros()
    else if (shape == "initializers") initializers()
    else exit 2
}
