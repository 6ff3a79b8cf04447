#include "trace/catalogue/rule.h"

#include "trace/catalogue/asides.h"
#include "trace/scan.h"

/* The end of a path names the library, and the start of a statement its call. */
#define PATH_TAIL 96
#define STATEMENT_HEAD 64

/* Each of these writes at `out` what fits before `end`, and returns where it stopped. */

static char *put(char *out, const char *end, char c)
{
    if (out < end)
        *out++ = c;
    return out;
}

static char *put_words(char *out, const char *end, Str words)
{
    words = str_trim(words);
    for (size_t i = 0; i < words.len && out < end; i++) {
        if (!is_space(words.ptr[i]))
            *out++ = words.ptr[i];
        else if (!is_space(words.ptr[i + 1]))
            *out++ = ' ';
    }
    return out;
}

static char *put_path(char *out, const char *end, Str path)
{
    path = str_take(str_tail(path, PATH_TAIL), (size_t)(end - out));
    for (size_t i = 0; i < path.len; i++)
        out[i] = path.ptr[i] == '\\' ? '/' : path.ptr[i];
    return out + path.len;
}

void subject_init(Subject *subject, const LoggedError *error)
{
    char *start = subject->text_room, *end = start + sizeof subject->text_room;
    char *out = put_words(start, end, error->type);
    if (error->type.len && error->message.len)
        out = put(put(out, end, ':'), end, ' ');
    out = put_words(out, end, error->message);
    subject->error = error;
    subject->text = before_boilerplate((Str){start, (size_t)(out - start)});
    subject->frames = (Str){0};
}

static Str frames_of(Subject *subject)
{
    if (subject->frames.ptr)
        return subject->frames;
    char *start = subject->frames_room, *end = start + sizeof subject->frames_room, *out = start;
    for (size_t i = subject->error->frame_count; i-- && out < end;) {
        const Frame *frame = &subject->error->frames[i];
        out = put(put_path(out, end, frame->file), end, ':');
        out = put(put_words(out, end, frame->function), end, ':');
        out = put(put_words(out, end, str_take(frame->statement, STATEMENT_HEAD)), end, '\n');
    }
    subject->frames = (Str){start, (size_t)(out - start)};
    return subject->frames;
}

bool rule_holds(const Rule *rule, Subject *subject, Match *match)
{
    if (rule->frame && !subject->error->frame_count)
        return false;
    if (rule->text && !regex_find(rule->text, subject->text, match))
        return false;
    if (rule->frame && !regex_find(rule->frame, frames_of(subject), rule->text ? NULL : match))
        return false;
    return !rule->unless || !regex_find(rule->unless, subject->text, NULL);
}

bool any_matches(Regexes regexes, Str text)
{
    for (size_t i = 0; i < regexes.count; i++)
        if (regex_find(regexes.items[i], text, NULL))
            return true;
    return false;
}
