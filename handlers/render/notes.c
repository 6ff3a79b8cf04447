#include "handlers/render/notes.h"

#include "base/emit.h"
#include "handlers/render/blocks.h"
#include "handlers/result.h"
#include "notes/stored_cause.h"

static void render_content(Buf *out, AppliedNote applied)
{
    const Note *note = applied.note;
    emit_text(out, "id", note->id);
    emit_text(out, "title", note->title);
    emit_text(out, "text", note->text);
    render_blocks(out, applied.shown.text, applied.shown.marks);
    emit_text_or_null(out, "url", note->url);
    emit_text_or_null(out, "action",
                      str_from(applied.has_action ? action_name(note->action) : NULL));
}

void render_note(Buf *out, Arena *arena, const Note *note)
{
    render_content(out, (AppliedNote){note, note_rich_text(arena, note), note->has_action});
    emit_text_or_null(out, "traceback",
                      note->cause ? stored_cause_text(arena, note->cause) : S(""));
    emit_text_or_null(out, "error_key", str_from(error_key_text(note->cause).text));
    emit_text_or_null(out, "phrase", note->phrase);
    emit_text_or_null(out, "kind", note->kind);
    emit_instant(out, "created_at", note->created_at);
    emit_instant(out, "updated_at", note->updated_at);
}

void render_applied_notes(Buf *out, AppliedNotes notes)
{
    emit_name(out, "action_from", notes.decisive ? "note" : "catalogue");
    emit_list(out, "notes");
    for (size_t i = 0; i < notes.count; i++) {
        emit_object(out, NULL);
        render_content(out, notes.items[i]);
        emit_end_object(out);
    }
    emit_end_list(out);
}
