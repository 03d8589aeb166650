enum { N = 400 };

extern int field[], scratch[], *shifted;
extern int (*hook)(int);

int ticket(int i);
int peek(int i);
int leftover(void);
