/* Pickles of plain data are read, and all others refused. */
#include "unit.h"

#include "trace/flight/pickle.h"

/* The value as JSON, or the error's message. */
static void expect(Str pickle, const char *expected)
{
    Error error;
    Buf text = {0};
    json_t *value = pickle_parse(pickle, &error);
    if (value)
        json_write(&text, value);
    assert_str(value ? buf_str(&text) : str_from(error.message), expected);
    json_decref(value);
    buf_free(&text);
}

/* One value, as Python 3.11 writes it in protocols 2 and 5. */
static const Str samples[] = {
    S_INIT("\200\002}q\000(X\001\000\000\000nq\001]q\002(N\210\211K\377M\377\377J\376\377"
           "\377\377\212\010\000\000\000\000\000\000\000@\212\006\000\000\000\000\000\377"
           "\212\011\000\000\000\000\000\000\000\000@G\077\370\000\000\000\000\000\000eK\007"
           "X\002\000\000\000\303\251q\003X\001\000\000\000tq\004]q\005()K\001\205q\006K\001"
           "K\002\206q\007K\001K\002K\003\207q\010(K\001K\002K\003K\004tq\011eX\001\000\000"
           "\000sq\012]q\013(]q\014K\001ah\014eu."),
    S_INIT("\200\005\225|\000\000\000\000\000\000\000}\224(\214\001n\224]\224(N\210\211K\377"
           "M\377\377J\376\377\377\377\212\010\000\000\000\000\000\000\000@\212\006\000\000"
           "\000\000\000\377\212\011\000\000\000\000\000\000\000\000@G\077\370\000\000\000"
           "\000\000\000eK\007\214\002\303\251\224\214\001t\224]\224()K\001\205\224K\001K"
           "\002\206\224K\001K\002K\003\207\224(K\001K\002K\003K\004t\224e\214\001s\224]\224"
           "(]\224K\001ah\014eu."),
};

TEST(plain_data)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_true(pickle_starts_dict(samples[i]));
        expect(samples[i], "{\"n\":[null,true,false,255,65535,-2,4611686018427387904,"
                           "-1099511627776,null,1.5],\"7\":\"\xC3\xA9\","
                           "\"t\":[[],[1],[1,2],[1,2,3],[1,2,3,4]],\"s\":[[1],[1]]}");
    }
    expect(S("\200\005\225\036\000\000\000\000\000\000\000]\224(\217\224(K\001\220(K\002\221"
             "\224C\002a\377\224G\177\370\000\000\000\000\000\000e."),
           "[[1],[2],\"a\xEF\xBF\xBD\",null]");
    assert_false(pickle_starts_dict(S("\x80\x02]")));
    assert_false(pickle_starts_dict(S("\x80\x04\x95\x01")));
}

TEST(every_truncation_is_noticed)
{
    for (size_t length = 0; length < samples[1].len; length++)
        expect(str_take(samples[1], length), "a pickle that is cut short");
}

TEST(objects_are_refused)
{
    expect(S("\200\002ccollections\012OrderedDict\012q\000)Rq\001."),
           "a pickle of more than plain data (opcode 0x63)");
    for (const char *opcode = "ciobRPQ\x81\x82\x83\x84\x92\x93\x97"; *opcode; opcode++) {
        Error error;
        assert_null(pickle_parse((Str){(char[]){'N', 'N', *opcode, '.'}, 4}, &error));
        assert_non_null(strstr(error.message, "more than plain data"));
    }
}

TEST(damage)
{
    static const char *const pickles[] = {
        ".",     "NN.",  "(N.",  "Na.",  "NNa.",   "]Ne.", "}Na.",
        "}(Nu.", "](a.", "h\1.", "q\1.", "N\x86.", "Nt.",
    };
    for (size_t i = 0; i < COUNT_OF(pickles); i++)
        expect(str_from(pickles[i]), "a damaged pickle");
    expect(S("})Ns."), "a pickle with a key that is no text or integer");
}

static void expect_repeated(Str start, Str piece, size_t times, const char *expected)
{
    Buf pickle = {0};
    buf_add(&pickle, start);
    while (times--)
        buf_add(&pickle, piece);
    buf_add_char(&pickle, '.');
    expect(buf_str(&pickle), expected);
    buf_free(&pickle);
}

TEST(limits)
{
    expect(S("]q\1h\1a."), "a pickle that holds itself");
    expect(S("]q\1]h\1aa."), "a pickle that holds itself");
    expect_repeated(S("N"), S("\x85"), PICKLE_DEPTH + 1, "a pickle that is nested too deeply");
    expect_repeated(S("N"), S("q\1h\1h\1\x87"), 20, "a pickle that expands too far");
    expect_repeated(S(""), S("N"), 2 * MIB, "a pickle of too many values");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_data),
        cmocka_unit_test(every_truncation_is_noticed),
        cmocka_unit_test(objects_are_refused),
        cmocka_unit_test(damage),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
