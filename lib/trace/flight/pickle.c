/* A pickle is a program for a stack machine; Python's pickletools.py describes each opcode.
 *
 * A container can be filled only until it is fetched from the memo, and no other way leads back to
 * one that has left the stack. So nothing changes once it is inside something else: there are no
 * cycles, and each value's depth and expanded size are known exactly. */
#include "trace/flight/pickle.h"

#include "base/map.h"
#include "base/vec.h"

#include <math.h>

/* clang-format off */
enum {
    PROTO = 0x80, FRAME = 0x95, STOP = '.', MARK = '(',
    NONE = 'N', NEWTRUE = 0x88, NEWFALSE = 0x89, BINFLOAT = 'G',
    BININT = 'J', BININT1 = 'K', BININT2 = 'M', LONG1 = 0x8A, LONG4 = 0x8B,
    SHORT_BINUNICODE = 0x8C, BINUNICODE = 'X', BINUNICODE8 = 0x8D, SHORT_BINSTRING = 'U',
    BINSTRING = 'T', SHORT_BINBYTES = 'C', BINBYTES = 'B', BINBYTES8 = 0x8E, BYTEARRAY8 = 0x96,
    EMPTY_LIST = ']', EMPTY_TUPLE = ')', EMPTY_SET = 0x8F, EMPTY_DICT = '}',
    TUPLE = 't', TUPLE1 = 0x85, TUPLE2 = 0x86, TUPLE3 = 0x87, FROZENSET = 0x91,
    APPEND = 'a', APPENDS = 'e', ADDITEMS = 0x90, SETITEM = 's', SETITEMS = 'u',
    BINPUT = 'q', LONG_BINPUT = 'r', MEMOIZE = 0x94, BINGET = 'h', LONG_BINGET = 'j',
};

/* The bytes of the little-endian number that follows an opcode. */
static const uint8_t argument_bytes[256] = {
    [PROTO] = 1, [FRAME] = 8, [BINFLOAT] = 8,
    [BININT] = 4, [BININT1] = 1, [BININT2] = 2, [LONG1] = 1, [LONG4] = 4,
    [SHORT_BINUNICODE] = 1, [BINUNICODE] = 4, [BINUNICODE8] = 8, [SHORT_BINSTRING] = 1,
    [BINSTRING] = 4, [SHORT_BINBYTES] = 1, [BINBYTES] = 4, [BINBYTES8] = 8, [BYTEARRAY8] = 8,
    [BINPUT] = 1, [LONG_BINPUT] = 4, [BINGET] = 1, [LONG_BINGET] = 4,
};
/* clang-format on */

/* About what jansson and our own tables spend on each. */
enum { VALUE_COST = 80, CONTAINER_COST = 256, MEMBER_COST = 96, REFERENCE_COST = 24 };

typedef struct {
    json_t *json;
    uint32_t expanded;
    uint8_t depth;
    bool is_shared;
} Value;

typedef struct {
    Str rest;
    VEC(Value) values;   /* each holds one reference */
    VEC(uint32_t) stack; /* places in `values` */
    VEC(size_t) marks;   /* heights of the stack */
    Map memo;
    size_t memory;
    Error *error;
} Unpickler;

static bool broken(Unpickler *u)
{
    return FAIL(u->error, ERROR_INVALID, "a damaged pickle");
}

static bool take(Unpickler *u, uint64_t count, Str *bytes)
{
    if (count > u->rest.len)
        return FAIL(u->error, ERROR_INVALID, "a pickle that is cut short");
    *bytes = str_take(u->rest, count);
    u->rest = str_skip(u->rest, count);
    return true;
}

static uint64_t little_endian(Str bytes)
{
    uint64_t number = 0;
    for (size_t i = bytes.len; i-- > 0;)
        number = number << 8 | (uint8_t)bytes.ptr[i];
    return number;
}

static bool spend(Unpickler *u, size_t bytes)
{
    u->memory += bytes;
    return u->memory <= PICKLE_MEMORY ||
           FAIL(u->error, ERROR_INVALID, "a pickle of too many values");
}

static bool push(Unpickler *u, json_t *json)
{
    bool is_container = json_is_array(json) || json_is_object(json);
    size_t length = json_string_length(json);
    vec_push(&u->stack, (uint32_t)u->values.count);
    vec_push(&u->values, (Value){allocated(json), (uint32_t)length + 1, is_container});
    return spend(u, is_container ? CONTAINER_COST : VALUE_COST + length);
}

static json_t *signed_number(Str bytes)
{
    if (bytes.len > sizeof(uint64_t))
        return json_null();
    uint64_t sign = bytes.len ? (uint64_t)1 << (8 * bytes.len - 1) : 0;
    return json_integer((json_int_t)((little_endian(bytes) ^ sign) - sign));
}

static json_t *real_number(uint64_t reversed)
{
    union {
        uint64_t bits;
        double real;
    } number = {__builtin_bswap64(reversed)};
    return isfinite(number.real) ? json_real(number.real) : json_null();
}

/* How many values stand above the newest mark. */
static size_t above_mark(const Unpickler *u)
{
    return u->stack.count - (u->marks.count ? u->marks.items[u->marks.count - 1] : 0);
}

static Value *value_at(const Unpickler *u, size_t height)
{
    return &u->values.items[u->stack.items[height]];
}

static bool adopt(Unpickler *u, Value *parent, const Value *child)
{
    if (child->depth >= PICKLE_DEPTH)
        return FAIL(u->error, ERROR_INVALID, "a pickle that is nested too deeply");
    if ((size_t)parent->expanded + child->expanded > PICKLE_EXPANDED)
        return FAIL(u->error, ERROR_INVALID, "a pickle that expands too far");
    parent->depth = (uint8_t)MAX(parent->depth, child->depth + 1);
    parent->expanded += child->expanded;
    return true;
}

static bool set_member(Unpickler *u, json_t *dict, const json_t *key, json_t *value)
{
    char digits[24];
    Str name = json_str(key);
    if (json_is_integer(key)) {
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(key));
        name = str_from(digits);
    }
    if (!name.ptr)
        return FAIL(u->error, ERROR_INVALID, "a pickle with a key that is no text or integer");
    json_object_setn_nocheck(dict, name.ptr, name.len, value);
    return spend(u, MEMBER_COST + name.len);
}

/* Moves the values from `start` up to `end` of the stack into `parent`. */
static bool fill(Unpickler *u, Value *parent, size_t start, size_t end)
{
    for (size_t at = start; at < end; at++) {
        const Value *child = value_at(u, at);
        if (!adopt(u, parent, child))
            return false;
        if (json_is_array(parent->json))
            json_array_append(parent->json, child->json);
        else if ((at - start) % 2 &&
                 !set_member(u, parent->json, value_at(u, at - 1)->json, child->json))
            return false;
    }
    u->stack.count = start;
    return true;
}

/* Adds the top `count` values to the container below them. */
static bool add_items(Unpickler *u, size_t count, json_type type)
{
    if (count >= above_mark(u) || (type == JSON_OBJECT && count % 2))
        return broken(u);
    Value *parent = value_at(u, u->stack.count - count - 1);
    if (json_typeof(parent->json) != type)
        return broken(u);
    if (parent->is_shared)
        return FAIL(u->error, ERROR_INVALID, "a pickle that holds itself");
    return fill(u, parent, u->stack.count - count, u->stack.count);
}

/* Replaces the top `count` values with an array of them. */
static bool make_tuple(Unpickler *u, size_t count)
{
    size_t end = u->stack.count;
    if (count > above_mark(u))
        return broken(u);
    if (!push(u, json_array()) || !fill(u, value_at(u, end), end - count, end))
        return false;
    vec_push(&u->stack, (uint32_t)u->values.count - 1);
    return true;
}

/* Drops the newest mark, and returns how many values stood above it. With no mark, that is more
 * than the stack holds. */
static size_t pop_mark(Unpickler *u)
{
    if (!u->marks.count)
        return SIZE_MAX;
    size_t count = above_mark(u);
    u->marks.count--;
    return count;
}

static bool memo_put(Unpickler *u, uint64_t key)
{
    if (!above_mark(u))
        return broken(u);
    map_put(&u->memo, key, u->stack.items[u->stack.count - 1]);
    return spend(u, REFERENCE_COST);
}

static bool memo_get(Unpickler *u, uint64_t key)
{
    uint32_t place = map_get(&u->memo, key);
    if (place >= u->values.count)
        return broken(u);
    u->values.items[place].is_shared = true;
    vec_push(&u->stack, place);
    return spend(u, REFERENCE_COST);
}

static bool step(Unpickler *u, uint8_t opcode)
{
    Str bytes = {0};
    if (!take(u, argument_bytes[opcode], &bytes))
        return false;
    uint64_t argument = little_endian(bytes);

    switch (opcode) {
    case PROTO:
    case FRAME:
        return true;
    case MARK:
        vec_push(&u->marks, u->stack.count);
        return spend(u, REFERENCE_COST);
    case NONE:
        return push(u, json_null());
    case NEWTRUE:
    case NEWFALSE:
        return push(u, json_boolean(opcode == NEWTRUE));
    case BINFLOAT:
        return push(u, real_number(argument));
    case BININT1:
    case BININT2:
        return push(u, json_integer((json_int_t)argument));
    case BININT:
        return push(u, signed_number(bytes));
    case LONG1:
    case LONG4:
        return take(u, argument, &bytes) && push(u, signed_number(bytes));
    case SHORT_BINUNICODE:
    case BINUNICODE:
    case BINUNICODE8:
    case SHORT_BINSTRING:
    case BINSTRING:
    case SHORT_BINBYTES:
    case BINBYTES:
    case BINBYTES8:
    case BYTEARRAY8:
        return take(u, argument, &bytes) && push(u, json_text(bytes));
    case EMPTY_LIST:
    case EMPTY_TUPLE:
    case EMPTY_SET:
        return push(u, json_array());
    case EMPTY_DICT:
        return push(u, json_object());
    case TUPLE1:
    case TUPLE2:
    case TUPLE3:
        return make_tuple(u, (size_t)(opcode - TUPLE1) + 1);
    case TUPLE:
    case FROZENSET:
        return make_tuple(u, pop_mark(u));
    case APPEND:
        return add_items(u, 1, JSON_ARRAY);
    case APPENDS:
    case ADDITEMS:
        return add_items(u, pop_mark(u), JSON_ARRAY);
    case SETITEM:
        return add_items(u, 2, JSON_OBJECT);
    case SETITEMS:
        return add_items(u, pop_mark(u), JSON_OBJECT);
    case BINPUT:
    case LONG_BINPUT:
        return memo_put(u, argument);
    case MEMOIZE:
        return memo_put(u, u->memo.count);
    case BINGET:
    case LONG_BINGET:
        return memo_get(u, argument);
    default:
        return FAIL(u->error, ERROR_INVALID, "a pickle of more than plain data (opcode 0x%02X)",
                    opcode);
    }
}

static bool run(Unpickler *u)
{
    Str opcode = {0};
    while (take(u, 1, &opcode)) {
        if (opcode.ptr[0] == STOP)
            return (u->stack.count == 1 && !u->marks.count) || broken(u);
        if (!step(u, (uint8_t)opcode.ptr[0]))
            break;
    }
    return false;
}

json_t *pickle_parse(Str bytes, Error *error)
{
    Unpickler u = {.rest = bytes, .error = error};
    json_t *result = run(&u) ? json_incref(value_at(&u, 0)->json) : NULL;
    vec_each(value, &u.values)
        json_decref(value->json);
    vec_free(&u.values);
    vec_free(&u.stack);
    vec_free(&u.marks);
    map_free(&u.memo);
    return result;
}

bool pickle_starts_dict(Str head)
{
    if (head.len < 3 || (uint8_t)head.ptr[0] != PROTO || head.ptr[1] < 2 || head.ptr[1] > 5)
        return false;
    head = str_skip(head, 2);
    if ((uint8_t)head.ptr[0] == FRAME)
        head = str_skip(head, 1 + (size_t)argument_bytes[FRAME]);
    return head.len && head.ptr[0] == EMPTY_DICT;
}
