#include "trace/parse/assembler.h"

#include "base/utf8.h"
#include "trace/job/pending.h"

static void set_name(Name *name, Str text)
{
    text = utf8_truncate(text, sizeof name->text);
    name->len = text.len;
    if (text.len)
        memmove(name->text, text.ptr, text.len);
}

static void enter_error(Assembler *assembler)
{
    if (!assembler->has_error)
        return;
    LoggedError *error = &assembler->entry.error;
    error->type = name_text(&assembler->type);
    error->message = message_text(&assembler->message);
    error->process.host = name_text(&assembler->host);
    uint64_t fingerprint = pending_add(assembler->timeline, assembler->entry);
    if (!assembler->is_aside)
        assembler->last_fingerprint = fingerprint;
    assembler->has_error = assembler->takes_lines = false;
    assembler->entry.stack = (Stack){0};
}

static void give_stack_to_error(Assembler *assembler)
{
    if (assembler->stack_kind == STACK_DUMP)
        stack_reverse(&assembler->stack);
    stack_free(&assembler->entry.stack);
    assembler->entry.stack = assembler->stack;
    assembler->stack = (Stack){0};
    assembler->stack_kind = STACK_NONE;
    assembler->announced_type.len = 0;
}

static void open_error(Assembler *assembler, Str type, Evidence evidence, Position position,
                       Process process)
{
    assembler->has_error = assembler->takes_lines = true;
    assembler->is_aside = false;
    assembler->entry = (ErrorEntry){
        .error = {.process = process},
        .evidence = evidence,
        .position = position,
    };
    set_name(&assembler->type, type);
    set_name(&assembler->host, process.host);
    message_clear(&assembler->message);
}

static void take_links(Assembler *assembler)
{
    assembler->entry.link = assembler->next_link;
    assembler->entry.linked_to = assembler->last_fingerprint;
    assembler->entry.is_shutdown_noise = assembler->next_is_noise;
    assembler->next_link = LINK_NONE;
    assembler->next_is_noise = false;
}

/* No error line came to end the stack. */
static void abandon_stack(Assembler *assembler)
{
    if (!assembler->stack_kind)
        return;
    bool has_frames = assembler->stack.frames.count > 0;
    bool error_lacks_frames = assembler->has_error && !assembler->entry.stack.frames.count &&
                              assembler->entry.evidence != EVIDENCE_WARNING;
    if (error_lacks_frames && has_frames && !assembler->announced_type.len) {
        give_stack_to_error(assembler);
        return;
    }
    if (assembler->announced_type.len) {
        enter_error(assembler);
        open_error(assembler, name_text(&assembler->announced_type), EVIDENCE_LINE,
                   assembler->header_position, assembler->header_process);
        take_links(assembler);
        give_stack_to_error(assembler);
        return;
    }
    bool is_cut = assembler->stack_kind == STACK_TRACEBACK ||
                  (assembler->stack_kind == STACK_HEADLESS && assembler->stack.frames.count > 1);
    if (is_cut)
        assembler->timeline->cut_traceback = timeline_next_position(assembler->timeline);
    stack_free(&assembler->stack);
    assembler->stack_kind = STACK_NONE;
}

void assembler_begin_stack(Assembler *assembler, StackKind kind, Str type, Position position,
                           const Prefix *prefix)
{
    abandon_stack(assembler);
    if (kind != STACK_DUMP || assembler->entry.stack.frames.count)
        enter_error(assembler);
    assembler->takes_lines = false;
    assembler->stack_kind = kind;
    set_name(&assembler->announced_type, type);
    assembler->header_position = position;
    assembler->header_process = prefix->process;
    assembler->header_process.host = (Str){0};
    assembler->header_shows_recovery = false;
    assembler->pieces = prefix->pieces;
}

void assembler_add_frame(Assembler *assembler, Frame frame)
{
    assembler->takes_lines = false;
    if (!assembler->stack_kind) {
        assembler->stack_kind = STACK_HEADLESS;
        assembler->header_process = NO_PROCESS;
        assembler->header_shows_recovery = false;
    }
    stack_push(&assembler->stack, frame);
}

ErrorEntry *assembler_begin_error(Assembler *assembler, Str type, Evidence evidence,
                                  bool ends_stack, Position position, const Prefix *prefix)
{
    if (!ends_stack && assembler->stack_kind != STACK_TRACEBACK)
        abandon_stack(assembler);
    enter_error(assembler);
    /* A process's tag is often on the header alone. */
    Process process =
        ends_stack ? process_merge(prefix->process, assembler->header_process) : prefix->process;
    if (ends_stack && assembler->stack_kind == STACK_TRACEBACK) {
        position.record = assembler->header_position.record;
        position.writer = position.writer ? position.writer : assembler->header_position.writer;
    }
    open_error(assembler, type, evidence, position, process);
    assembler->shape = prefix->shape;
    assembler->pieces = prefix->pieces;
    if (ends_stack)
        give_stack_to_error(assembler);
    assembler->is_aside = assembler->stack_kind != STACK_NONE;
    if (!assembler->is_aside)
        take_links(assembler);
    return &assembler->entry;
}

void assembler_close(Assembler *assembler)
{
    abandon_stack(assembler);
    enter_error(assembler);
    assembler->docstring_ends = 0;
    assembler->next_link = LINK_NONE;
    assembler->next_is_noise = false;
}

void assembler_free(Assembler *assembler)
{
    stack_free(&assembler->stack);
    stack_free(&assembler->entry.stack);
    buf_free(&assembler->message.text);
}
