// libgomp hangs in a child that starts a team after its parent has had one.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static int a[4000];

static void fill(int gain)
{
    for (int i = 0; i < 4000; i++)
        a[i] = gain * i;
}

int main(void)
{
    int status = 0;
    fill(2);
    if (fork() == 0) {
        fill(3);
        _exit(a[7]);
    }
    wait(&status);
    printf("%d %d\n", a[7], WEXITSTATUS(status));
    return 0;
}
