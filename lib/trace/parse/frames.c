#include "trace/parse/frames.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/scan.h"

#include <stdio.h>

#define FRAME_REACH (PATH_BYTES + 2 * NAME_BYTES)

/* A forum shows "<module>" as nothing, and IPython adds the arguments. */
#define FUNCTION "(<[^>]{1,40}>|[\\w.]++(?:<\\w+>[\\w.]*+)*+)?(?:\\([^()]*+\\))?"

/* clang-format off */
/* The groups of each branch are the file, the line and the function. */
STATIC_REGEX labelled = {
    "^(?|File +\"([^\"]*+)\", +line +(\\d++)(?:,? +in\\b ?" FUNCTION ")?"
    "|File ((?:\\w:|[~/<.]|\\w+[\\\\/])[^:\"]*+):(\\d++)(?:,? in " FUNCTION "|(?!\\S))"
    "|(Cell In ?\\[\\d*\\]),? line (\\d++)(?:, in " FUNCTION ")?"
    "|(Input In ?\\[\\d*\\])(),? in ?" FUNCTION
    "|(<ipython-input-[\\w-]++>)() in ?" FUNCTION ")"};
STATIC_REGEX after_path = {
    "^(?|\\.pyx?() in\\b ?" FUNCTION
    "|\\.py:(\\d++)(?::? in " FUNCTION "|: \\w+(?:Error|Exception)$))"};
/* clang-format on */

static uint32_t line_number(Str digits)
{
    return (uint32_t)MAX(small_number(digits), 0);
}

Str frame_read_labelled(Str before, Str rest, Frame *frame)
{
    Match match;
    if (is_word_char(last_char(before)) && char_at(rest, strlen("File ")) != '"')
        return (Str){0};
    if (!regex_find(&labelled, str_take(rest, FRAME_REACH), &match))
        return (Str){0};
    *frame = (Frame){
        .file = match.groups[1], .line = line_number(match.groups[2]), .function = match.groups[3]};
    return match.groups[0];
}

static bool is_in_path(char c)
{
    return !is_space(c) && c != '"' && c != '\'';
}

Str frame_read_path(Str before, Str rest, Frame *frame)
{
    Match match;
    Str stem = run_at_end(str_tail(before, PATH_BYTES), is_in_path);
    if (!stem.len || !regex_find(&after_path, str_take(rest, FRAME_REACH), &match))
        return (Str){0};
    /* Prose also says "I run train.py in a container". */
    bool has_folder =
        str_find_char(stem, '/') != STR_NOT_FOUND || str_find_char(stem, '\\') != STR_NOT_FOUND;
    bool has_line = match.groups[1].len, has_arguments = last_char(match.groups[0]) == ')';
    bool ends_line = match.groups[0].len == rest.len;
    if (!has_line && !has_arguments &&
        !(has_folder && (ends_line || !is_alpha(char_at(match.groups[2], 0)))))
        return (Str){0};
    size_t extension = str_starts_with(rest, S(".pyx")) ? strlen(".pyx") : strlen(".py");
    *frame = (Frame){.file = {stem.ptr, stem.len + extension},
                     .line = line_number(match.groups[1]),
                     .function = match.groups[2]};
    return (Str){stem.ptr, stem.len + match.groups[0].len};
}

/* Besides installed packages: the standard library, generated code, entry-point scripts, native
 * sources, and checkouts of the frameworks themselves. */
STATIC_REGEX library_path = {
    "(?i:[\\\\/]lib(?:64)?[\\\\/"
    "]python\\d|(?:python[\\d.]*|conda\\d?|envs[\\\\/][^\\\\/]+)[\\\\/]lib[\\\\/])"
    "|^<(?!ipython|stdin)|eval_with_key|torchinductor_|\\.egg[\\\\/]|/bin/[\\w-]+$"
    "|\\.(?:pyx|pxi|cu|cuh|hip|cpp|cc|c|h|hpp)$"
    "|(?:^|/)(?:torch/(?:nn|_\\w+|autograd|cuda|distributed|utils|optim|jit|fx)|sglang/srt|vllm/"
    "vllm)/"};

static bool is_users(const Frame *frame)
{
    return !str_contains(frame->file, S("-packages")) &&
           !regex_find(&library_path, frame->file, NULL);
}

/* A reader's reach may have begun in the middle of a character. */
static Str copy_text(Arena *arena, Str text, size_t most)
{
    while ((char_at(text, 0) & 0xC0) == 0x80)
        text = str_skip(text, 1);
    return arena_str(arena, str_take(text, utf8_clean_prefix(str_take(text, most))));
}

static Frame copy_frame(Arena *arena, Frame frame)
{
    frame.file = copy_text(arena, frame.file, PATH_BYTES);
    frame.function = copy_text(arena, frame.function, NAME_BYTES);
    if (frame.statement.len)
        frame.statement = arena_str(arena, frame.statement);
    return frame;
}

/* Keeps a quarter at each end, and between them the innermost frame of the user's. */
static void drop_middle(Stack *stack)
{
    const size_t first = STACK_FRAMES / 4, last = STACK_FRAMES - STACK_FRAMES / 4;
    size_t users = last - 1;
    while (users > first && !is_users(&stack->frames.items[users]))
        users--;

    Arena old = stack->arena;
    stack->arena = (Arena){0};
    stack->frames.count = 0;
    for (size_t i = 0; i < STACK_FRAMES; i++)
        if (i < first || i == users || i >= last)
            stack->frames.items[stack->frames.count++] =
                copy_frame(&stack->arena, stack->frames.items[i]);
    arena_free(&old);
}

void stack_push(Stack *stack, Frame frame)
{
    if (stack->frames.count == STACK_FRAMES)
        drop_middle(stack);
    Frame copy = copy_frame(&stack->arena, frame);
    vec_push(&stack->frames, copy);
    stack->is_pointed_at = false;
}

static bool is_dash(char c)
{
    return c == '-';
}

static bool is_indentation(char c)
{
    return is_space(c) || c == '|'; /* rich draws guides */
}

/* Takes "----> 12" off the front of `*text`, and returns the number. */
static Str eat_pointer(Str *text)
{
    Str rest = *text;
    if (!eat_while(&rest, is_dash).len || !str_eat(&rest, S(">")))
        return (Str){0};
    eat_while(&rest, is_space);
    Str number = eat_while(&rest, is_digit);
    eat_while(&rest, is_indentation);
    if (number.len)
        *text = rest;
    return number;
}

bool is_numbered_source(Str text)
{
    text = str_trim_start(text);
    if (eat_pointer(&text).len)
        return true;
    return eat_while(&text, is_digit).len && (!text.len || text.ptr[0] == ' ');
}

/* IPython's pointer, wherever it stands: line breaks may have been lost. */
static Str find_pointed(Str text, Str *number)
{
    text = str_skip(text, str_find(text, S("-> ")));
    *number = eat_pointer(&text);
    return text;
}

static size_t find_line_number(Str text, uint32_t number)
{
    char word[16];
    snprintf(word, sizeof word, " %u ", number);
    return str_find(text, str_from(word));
}

void stack_offer_statement(Stack *stack, Str text)
{
    Frame *frame = &stack->frames.items[stack->frames.count - 1];
    Str number, pointed = find_pointed(text, &number);
    if (number.len && !stack->is_pointed_at) {
        stack->is_pointed_at = true;
        frame->line = frame->line ? frame->line : line_number(number);
        text = pointed;
    } else if (frame->statement.len) {
        return;
    }
    text = str_trim(text);
    bool is_code = is_alpha(char_at(text, 0)) || is_one_of(char_at(text, 0), "_([{'\"*@)");
    if (!is_code || str_starts_with(text, S("(...)")) || str_starts_with(text, S("[Previous")))
        return;
    if (number.len) /* the listing's next line, where line breaks were lost */
        text = str_take(text, find_line_number(text, line_number(number) + 1));
    text = str_take(text, str_find(text, S("^^"))); /* markers, where line breaks were lost */
    frame->statement = arena_str(&stack->arena, str_trim_end(utf8_truncate(text, STATEMENT_BYTES)));
}

void stack_reverse(Stack *stack)
{
    Frame *frames = stack->frames.items;
    for (size_t i = 0, j = stack->frames.count; i + 1 < j; i++, j--) {
        Frame outer = frames[j - 1];
        frames[j - 1] = frames[i];
        frames[i] = outer;
    }
}

void stack_free(Stack *stack)
{
    vec_free(&stack->frames);
    arena_free(&stack->arena);
}

void stack_lend(const Stack *stack, LoggedError *error)
{
    error->frames = stack->frames.items;
    error->frame_count = stack->frames.count;
    error->raised_at = error->frame_count ? &error->frames[error->frame_count - 1] : NULL;
}

void frames_keep(Arena *arena, LoggedError *error)
{
    if (!error->frame_count)
        return;
    Frame *frames = ARENA_NEW(arena, Frame, error->frame_count);
    for (size_t i = 0; i < error->frame_count; i++) {
        frames[i] = copy_frame(arena, error->frames[i]);
        frames[i].is_users = is_users(&frames[i]);
        if (frames[i].is_users)
            error->users_frame = &frames[i];
    }
    error->frames = frames;
    error->raised_at = &frames[error->frame_count - 1];
}
