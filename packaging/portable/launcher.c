/* bin/precedent of the portable download. It is linked statically, and starts the real program with
 * the loader and the libraries in ../lib. It tells the loader by flags: a variable such as
 * LD_LIBRARY_PATH would also reach the command that `precedent run` starts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define STATUS_CANNOT_RUN 126
#define DEBIAN_CERTIFICATES "/etc/ssl/certs/ca-certificates.crt" /* where our libcurl looks */
#define RHEL_CERTIFICATES "/etc/pki/tls/certs/ca-bundle.crt"

static _Noreturn void fail(const char *what)
{
    perror(what);
    exit(STATUS_CANNOT_RUN);
}

static const char *beside(const char *folder, const char *name)
{
    char *path = NULL;
    if (asprintf(&path, "%s/../%s", folder, name) < 0)
        fail("precedent");
    return path;
}

int main(int count, char **arguments)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives our path as a number */
    char *folder = realpath((const char *)getauxval(AT_EXECFN), NULL);
    if (!folder)
        fail("precedent");
    *strrchr(folder, '/') = '\0';
    if (access(DEBIAN_CERTIFICATES, R_OK) != 0 && access(RHEL_CERTIFICATES, R_OK) == 0)
        setenv("PRECEDENT_CA_FILE", RHEL_CERTIFICATES, 0);

    /* The loader bears our name, since that is the one which `ps` shows. */
    const char *start[] = {beside(folder, "lib/precedent"),
                           "--library-path",
                           beside(folder, "lib"),
                           "--preload",
                           "libcharsets.so",
                           "--argv0",
                           "precedent",
                           beside(folder, "libexec/precedent")};
    char **all = calloc(1, sizeof start + (size_t)count * sizeof *all);
    if (!all)
        fail("precedent");
    memcpy(mempcpy(all, start, sizeof start), arguments + 1, (size_t)count * sizeof *all);
    execv(all[0], all);
    fail(all[0]);
}
