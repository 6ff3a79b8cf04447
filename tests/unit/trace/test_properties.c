/* What holds for any input: wherever it ends, however it is cut into pieces, whatever is in it. */
#include "base/map.h"
#include "base/utf8.h"
#include "pastes.h"
#include "trace/ceilings.h"
#include "trace/phrase.h"

#define MUTANTS_PER_PASTE 40

static bool is_sound(const Diagnosis *diagnosis)
{
    size_t causes = 0;
    bool is_clean = utf8_is_clean(diagnosis->opening);
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        causes += error->role == ROLE_CAUSE && (!error->test.len || error == diagnosis->cause);
        is_clean &= utf8_is_clean(error->type) && utf8_is_clean(error->message) &&
                    utf8_is_clean(error->masked) && error->message.len <= MESSAGE_BYTES &&
                    error->headline_len <= error->masked.len && error->input_line > 0;
        for (size_t j = 0; j < error->frame_count; j++)
            is_clean &= utf8_is_clean(error->frames[j].file) &&
                        utf8_is_clean(error->frames[j].function) &&
                        utf8_is_clean(error->frames[j].statement);
    }
    bool is_errorless =
        diagnosis->kind == kind_find(S("none")) || diagnosis->kind == kind_find(S("truncated"));
    return is_clean && causes == !is_errorless && is_errorless == !diagnosis->cause;
}

static bool is_sound_for(Str text)
{
    Arena arena = {0};
    diagnose_phrase(&arena, text);
    bool is_right = is_sound(diagnose(&arena, text));
    if (!is_right)
        print_error("unsound for: " STR_FMT "\n", STR_ARG(text));
    arena_free(&arena);
    return is_right;
}

static bool survives_every_cut(const Paste *paste)
{
    for (size_t at = 0; at <= paste->text.len; at++)
        if (!is_sound_for(str_take(paste->text, at)) || !is_sound_for(str_skip(paste->text, at)))
            return false;
    return true;
}

TEST(a_paste_may_be_cut_anywhere)
{
    check_every_paste(survives_every_cut);
}

static bool survives_damage(const Paste *paste)
{
    static const Str SPLINTERS[] = {
        S_INIT("\0"),         S_INIT("\xFF"),    S_INIT("\xE2\x80"), S_INIT("\x1b["),
        S_INIT("\r"),         S_INIT("\n"),      S_INIT("\\n"),      S_INIT("\\ud800"),
        S_INIT("\"{\"a\":"),  S_INIT("é"),       S_INIT("    "),     S_INIT("[rank1]:"),
        S_INIT("KeyError: "), S_INIT("what():"), S_INIT("File \""),
    };
    uint64_t seed = hash_str(paste->name, 0);
    bool survives = true;
    for (size_t i = 0; i < MUTANTS_PER_PASTE && survives; i++) {
        Buf mutant = {0};
        for (Str rest = paste->text; rest.len;) {
            size_t kept = random_below(&seed, 150);
            buf_add(&mutant, str_take(rest, kept));
            buf_add(&mutant, SPLINTERS[random_below(&seed, COUNT_OF(SPLINTERS))]);
            rest = str_skip(rest, kept + random_below(&seed, 3));
        }
        survives = is_sound_for(buf_str(&mutant));
        buf_free(&mutant);
    }
    return survives;
}

TEST(a_paste_may_be_damaged_anywhere)
{
    check_every_paste(survives_damage);
}

/* A hash of everything that a diagnosis says of the text, fed in pieces of at most `most` bytes. */
static uint64_t read_in_pieces(Str text, size_t most)
{
    Arena arena = {0};
    Analyser *analyser = analyser_new();
    for (uint64_t seed = most; text.len;) {
        size_t size = most == SIZE_MAX ? text.len : 1 + random_below(&seed, most);
        analyser_feed(analyser, str_take(text, size));
        text = str_skip(text, size);
    }
    const Diagnosis *diagnosis = analyser_finish(analyser, &NO_JOB_OPTIONS, &arena);
    analyser_free(analyser);
    uint64_t hash = hash_str(diagnosis->opening, diagnosis->kind->number);
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        hash = hash_str(arena_printf(&arena, "%zu %zu %zu %d " STR_FMT, (size_t)error->input_line,
                                     (size_t)error->count, error->frame_count, error->role,
                                     STR_ARG(error->message)),
                        hash ^ error->fingerprint);
    }
    arena_free(&arena);
    return hash;
}

static bool pieces_change_nothing(Str text)
{
    uint64_t whole = read_in_pieces(text, SIZE_MAX);
    return whole == read_in_pieces(text, 1) && whole == read_in_pieces(text, 61) &&
           whole == read_in_pieces(text, 40 * KIB);
}

/* The head is held back whatever the pieces, so the paste must come after it: as short lines, as
 * the end of a line that needs two windows, and as UTF-16 with its units cut in half. */
static bool is_read_alike_in_pieces(const Paste *paste)
{
    Buf lines = {0}, endless = {0}, wide = {0};
    while (lines.len < HEAD_BYTES)
        buf_add(&lines, S("epoch 1 went well, as the one before it did\r\n"));
    buf_add(&lines, paste->text);
    while (endless.len + paste->text.len / 2 < LINE_BYTES)
        buf_add(&endless, S("and so on "));
    buf_add(&endless, paste->text);
    for (size_t i = HEAD_BYTES / 2; i < lines.len; i++)
        buf_add(&wide, (Str){(char[]){lines.data[i], '\0'}, 2});

    bool is_alike = pieces_change_nothing(buf_str(&lines)) &&
                    pieces_change_nothing(buf_str(&endless)) &&
                    pieces_change_nothing(buf_str(&wide));
    buf_free(&lines);
    buf_free(&endless);
    buf_free(&wide);
    return is_alike;
}

TEST(pieces_may_be_of_any_size)
{
    check_every_paste(is_read_alike_in_pieces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paste_may_be_cut_anywhere),
        cmocka_unit_test(a_paste_may_be_damaged_anywhere),
        cmocka_unit_test(pieces_may_be_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
