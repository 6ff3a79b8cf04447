#include "thread/derived/library.h"

#include "thread/derived/stem.h"

Str package_of(Str file)
{
    size_t at = str_find(file, S("-packages"));
    if (at == STR_NOT_FOUND)
        return (Str){0};
    Str rest = str_skip(file, at + strlen("-packages/"));
    size_t len = 0;
    while (len < rest.len && (is_alnum(rest.ptr[len]) || rest.ptr[len] == '_'))
        len++;
    return str_take(rest, len);
}

Key library_of(const LoggedError *error)
{
    Str package = error->raised_at ? package_of(error->raised_at->file) : S("");
    if (!package.len && str_contains(error->type, S(".")))
        package = str_take(error->type, str_find_char(error->type, '.'));
    return package.len ? stem_word(package).key : 0;
}

bool is_other_library(Key library)
{
    return library && library != stem_word(S("torch")).key;
}
