void try_array(void)
{
    // ruleid: array
    static const char plain[8];
    // ruleid: array
    char *pointer, second[8];
    // ok: array
    char filled[8] = {0};
    // ok: array
    unsigned char bytes[8];
    // ok: array
    char *pointers[8];
}

void try_specifier(void)
{
    // ruleid: specifier
    static long seven = 7;
    // ruleid: specifier
    static char *odd = 7;
    // ok: specifier
    long automatic = 7;
}

// ruleid: function
static int closes(int code, FILE *in)
{
    if (code)
        fclose(in);
    return code;
}

// ok: function
void closes_other(FILE *in)
{
    fclose(stdout);
}

// ruleid: recursion
int depth(struct tree *tree)
{
    return tree ? 1 + depth(tree->left) : 0;
}

// ok: recursion
int shallow(struct tree *tree)
{
    return depth(tree);
}

// ruleid: prototype
double cube(double x);
// ok: prototype
double area(double x, double y);
// ok: prototype
double half(double x) { return x / 2; }

// ruleid: record
struct cell { int value; struct cell *next; };
// ok: record
struct list { struct cell *first; };

// ruleid: type-definition
typedef float real;
// ok: type-definition
float variable;

// ruleid: lone-type
static struct link *spare;
// ruleid: lone-type
void append(struct link *, int);
// ruleid: lone-type
enum { LINK_SIZE = sizeof(struct link) };
// ok: lone-type
union link other_kind;

// ruleid: include
#include <setjmp.h>
// ok: include
#include <signal.h>

// ruleid: define
#define SQUARE(x) x * x
// ok: define
#define DOUBLE(x) x + x
