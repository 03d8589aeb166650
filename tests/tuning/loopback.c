/* loopback.c - Preloaded into Slurm's programs, it keeps a test's cluster off the network.
 * No setting does: srun listens on every address, and the daemons at best on the host name's. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#define ORIGINAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

int bind(int socket, const struct sockaddr *address, socklen_t length)
{
    if (address->sa_family == AF_INET6) {
        errno = EAFNOSUPPORT;
        return -1;
    }
    struct sockaddr_in local;
    if (address->sa_family == AF_INET) {
        local = *(const struct sockaddr_in *)address;
        local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        address = (const struct sockaddr *)&local;
    }
    return ORIGINAL(bind)(socket, address, length);
}

int gethostname(char *name, size_t size)
{
    snprintf(name, size, "localhost");
    return 0;
}

/* With AI_ADDRCONFIG, a host that has only 127.0.0.1 is taken to have no IPv4 at all. */
int getaddrinfo(const char *node, const char *service, const struct addrinfo *hints,
                struct addrinfo **found)
{
    struct addrinfo eased = hints ? *hints : (struct addrinfo){0};
    eased.ai_flags &= ~AI_ADDRCONFIG;
    return ORIGINAL(getaddrinfo)(node, service, &eased, found);
}
