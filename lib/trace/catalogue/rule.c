#include "trace/catalogue/rule.h"

#include "trace/catalogue/asides.h"

/* The end of a path names the library, and the start of a statement its call. */
#define PATH_TAIL 96
#define STATEMENT_HEAD 64

/* Fills a fixed space, and drops what does not fit. */
typedef struct {
    char *room;
    size_t len, capacity;
} Writer;

static void put(Writer *writer, char c)
{
    if (writer->len < writer->capacity)
        writer->room[writer->len++] = c;
}

static void put_words(Writer *writer, Str words)
{
    words = str_trim(words);
    for (size_t i = 0; i < words.len; i++) {
        if (!is_space(words.ptr[i]))
            put(writer, words.ptr[i]);
        else if (!is_space(words.ptr[i + 1]))
            put(writer, ' ');
    }
}

static void put_path(Writer *writer, Str path)
{
    for (size_t i = path.len - MIN(path.len, PATH_TAIL); i < path.len; i++)
        put(writer, path.ptr[i] == '\\' ? '/' : path.ptr[i]);
}

void subject_init(Subject *subject, const LoggedError *error)
{
    Writer writer = {subject->text_room, 0, sizeof subject->text_room};
    put_words(&writer, error->type);
    if (error->type.len && error->message.len) {
        put(&writer, ':');
        put(&writer, ' ');
    }
    put_words(&writer, error->message);
    subject->error = error;
    subject->text = before_boilerplate((Str){writer.room, writer.len});
    subject->frames = (Str){0};
}

static Str frames_of(Subject *subject)
{
    if (subject->frames.ptr)
        return subject->frames;
    Writer writer = {subject->frames_room, 0, sizeof subject->frames_room};
    for (size_t i = subject->error->frame_count; i-- && writer.len < writer.capacity;) {
        const Frame *frame = &subject->error->frames[i];
        put_path(&writer, frame->file);
        put(&writer, ':');
        put_words(&writer, frame->function);
        put(&writer, ':');
        put_words(&writer, str_take(frame->statement, STATEMENT_HEAD));
        put(&writer, '\n');
    }
    subject->frames = (Str){writer.room, writer.len};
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
