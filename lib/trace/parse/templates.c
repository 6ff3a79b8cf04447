#include "trace/parse/templates.h"

#include "trace/ceilings.h"
#include "trace/input/digits.h"
#include "trace/input/fold.h"
#include "trace/input/unpack.h"

static void forget_all(LineTemplates *templates)
{
    map_free(&templates->places);
    templates->items.count = 0;
    arena_free(&templates->forms);
}

static LineTemplate template_new(Arena *arena, Str text, const AnalyserHooks *hooks)
{
    Clues clues = clues_find(arena, text);
    return (LineTemplate){
        .clues = clues,
        .is_plain = !clues.beginnings && !clues.rules->used_words && !clues.events &&
                    !unpack_is_byte_array(text) && !str_starts_with(text, S("E   ")),
        .may_be_packed = char_at(text, 0) == '{' || str_find_char(text, '\\') != STR_NOT_FOUND,
        .may_have_remnants = fold_may_find_remnants(text),
        .may_be_callers_error = hooks->may_be_error && hooks->may_be_error(hooks->context, text),
    };
}

LineTemplate *templates_find(LineTemplates *templates, Str line, const AnalyserHooks *hooks)
{
    Str text = digits_zeroed(line, &templates->text);
    uint64_t key = hash_str(text, 0);
    uint32_t place = map_get(&templates->places, key);
    if (place == MAP_ABSENT) {
        if (templates->items.count == RECENT_TEMPLATES)
            forget_all(templates);
        place = (uint32_t)templates->items.count;
        map_put(&templates->places, key, place);
        vec_push(&templates->items, template_new(&templates->forms, text, hooks));
    }
    return &templates->items.items[place];
}

const PrefixForm *template_prefix(LineTemplates *templates, LineTemplate *template)
{
    if (!template->prefix)
        template->prefix = prefix_form_of(&templates->forms, buf_str(&templates->text));
    return template->prefix;
}

const OutputForm *template_output(LineTemplates *templates, LineTemplate *template)
{
    if (!template->output) {
        Str body = span_text(buf_str(&templates->text), template_prefix(templates, template)->body);
        OutputForm form = output_form_of(body);
        template->output = arena_copy(&templates->forms, &form, sizeof form);
    }
    return template->output;
}

void templates_free(LineTemplates *templates)
{
    forget_all(templates);
    vec_free(&templates->items);
    buf_free(&templates->text);
}
