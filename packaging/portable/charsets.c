/* Preloaded in the portable download, so that iconv finds its UTF-16 and UTF-32 modules in
 * lib/gconv. Only GCONV_PATH can say where they are. glibc reads that once, so it is set for one
 * call, and the command that `precedent run` starts never sees it. */
#include <dlfcn.h>
#include <iconv.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((constructor)) static void find_modules(void)
{
    static const char variable[] = "GCONV_PATH";
    Dl_info library;
    char folder[PATH_MAX];
    dladdr(variable, &library);
    snprintf(folder, sizeof folder, "%.*sgconv",
             (int)(basename(library.dli_fname) - library.dli_fname), library.dli_fname);

    const char *callers = getenv(variable);
    setenv(variable, folder, 1);
    (void)iconv_open("UTF-8", "UTF-16LE"); /* left open, for as long as the process lasts */
    if (callers)
        setenv(variable, callers, 1);
    else
        unsetenv(variable);
}
