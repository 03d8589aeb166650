enum { WIDTH = 50, HEIGHT = 60 };

extern double line[WIDTH];
extern int verbose;

double *new_field(void);
void load_line(const double *field, int row);
void smooth_line(void);
double row_sum(const double *field, int row);
