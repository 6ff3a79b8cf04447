#include "store/db/values.h"

#include <assert.h>
#include <endian.h>
#include <libpq-fe.h>

/* The ids of built-in types never change, and libpq's headers do not list them. */
enum {
    TYPE_BOOL = 16,
    TYPE_BYTEA = 17,
    TYPE_INT8 = 20,
    TYPE_INT2 = 21,
    TYPE_INT4 = 23,
    TYPE_TEXT = 25,
    TYPE_FLOAT8 = 701,
    TYPE_TIMESTAMPTZ = 1184,
};

static const struct {
    uint32_t element, array;
} array_types[] = {
    {TYPE_BOOL, 1000}, {TYPE_BYTEA, 1001},  {TYPE_INT8, 1016},
    {TYPE_TEXT, 1009}, {TYPE_FLOAT8, 1022}, {TYPE_TIMESTAMPTZ, 1185},
};

/* A timestamp counts microseconds from the year 2000. */
#define POSTGRES_EPOCH ((Instant)946684800000)
#define MICROSECONDS_PER_MS 1000

static DbValue eight_bytes(uint32_t type, uint64_t bits)
{
    DbValue value = {.type = type, .held_len = sizeof bits};
    bits = htobe64(bits);
    memcpy(value.held, &bits, sizeof bits);
    return value;
}

DbValue db_int(int64_t value)
{
    return eight_bytes(TYPE_INT8, (uint64_t)value);
}

DbValue db_real(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return eight_bytes(TYPE_FLOAT8, bits);
}

DbValue db_bool(bool value)
{
    return (DbValue){.type = TYPE_BOOL, .held = {value}, .held_len = 1};
}

DbValue db_instant(Instant when)
{
    DbValue value =
        eight_bytes(TYPE_TIMESTAMPTZ, (uint64_t)(when - POSTGRES_EPOCH) * MICROSECONDS_PER_MS);
    value.is_null = when == INSTANT_UNKNOWN;
    return value;
}

DbValue db_text(Str text)
{
    return (DbValue){.type = TYPE_TEXT, .borrowed = text};
}

DbValue db_text_or_null(Str text)
{
    return (DbValue){.type = TYPE_TEXT, .borrowed = text, .is_null = !text.len};
}

DbValue db_bytes(Str bytes)
{
    return (DbValue){.type = TYPE_BYTEA, .borrowed = bytes};
}

Str db_value_bytes(const DbValue *value)
{
    return value->borrowed.len ? value->borrowed : (Str){value->held, value->held_len};
}

/* On the wire, an array is this header, then each element's length (-1 for NULL) and bytes. */
typedef struct {
    uint32_t dimensions, flags, element_type, count, first_index;
} ArrayHeader;

void db_array_add(DbArray *array, DbValue value)
{
    if (!array->count) {
        array->element_type = value.type;
        buf_reserve(&array->bytes, sizeof(ArrayHeader));
        buf_cut(&array->bytes, sizeof(ArrayHeader));
    }
    assert(value.type == array->element_type);
    Str bytes = db_value_bytes(&value);
    uint32_t len = htobe32(value.is_null ? UINT32_MAX : (uint32_t)bytes.len);
    buf_add(&array->bytes, (Str){(const char *)&len, sizeof len});
    if (!value.is_null)
        buf_add(&array->bytes, bytes);

    ArrayHeader header = {.dimensions = htobe32(1),
                          .element_type = htobe32(value.type),
                          .count = htobe32((uint32_t)++array->count),
                          .first_index = htobe32(1)};
    memcpy(array->bytes.data, &header, sizeof header);
}

DbArray db_array_of_ints(const int64_t *values, size_t count)
{
    DbArray array = {0};
    for (size_t i = 0; i < count; i++)
        db_array_add(&array, db_int(values[i]));
    return array;
}

DbValue db_array(const DbArray *array)
{
    for (size_t i = 0; array && array->count && i < COUNT_OF(array_types); i++)
        if (array_types[i].element == array->element_type)
            return (DbValue){.type = array_types[i].array, .borrowed = buf_str(&array->bytes)};
    return (DbValue){.type = DB_TYPE_UNKNOWN, .borrowed = S("{}")};
}

void db_arrays_free(DbArray *arrays, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buf_free(&arrays[i].bytes);
        arrays[i] = (DbArray){0};
    }
}

bool db_next(DbRows *rows)
{
    return (size_t)++rows->at < rows->count;
}

bool db_is_null_at(const DbRows *row, int column)
{
    return PQgetisnull(row->result, row->at, column);
}

static Str bytes_at(const DbRows *row, int column)
{
    return (Str){PQgetvalue(row->result, row->at, column),
                 (size_t)PQgetlength(row->result, row->at, column)};
}

/* A big-endian number of any width, with its sign extended. NULL has no bytes, and so is zero. */
static int64_t number_at(const DbRows *row, int column)
{
    Str bytes = bytes_at(row, column);
    uint64_t bits = bytes.len && (signed char)bytes.ptr[0] < 0 ? UINT64_MAX : 0;
    for (size_t i = 0; i < bytes.len; i++)
        bits = bits << 8 | (unsigned char)bytes.ptr[i];
    return (int64_t)bits;
}

static bool has_type(const DbRows *row, int column, Oid type)
{
    return PQftype(row->result, column) == type;
}

int64_t db_int_at(const DbRows *row, int column)
{
    assert(has_type(row, column, TYPE_INT8) || has_type(row, column, TYPE_INT4) ||
           has_type(row, column, TYPE_INT2));
    return number_at(row, column);
}

double db_real_at(const DbRows *row, int column)
{
    assert(has_type(row, column, TYPE_FLOAT8));
    int64_t bits = number_at(row, column);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

bool db_bool_at(const DbRows *row, int column)
{
    assert(has_type(row, column, TYPE_BOOL));
    return number_at(row, column);
}

Instant db_instant_at(const DbRows *row, int column)
{
    assert(has_type(row, column, TYPE_TIMESTAMPTZ));
    if (db_is_null_at(row, column))
        return INSTANT_UNKNOWN;
    return number_at(row, column) / MICROSECONDS_PER_MS + POSTGRES_EPOCH;
}

Str db_text_at(const DbRows *row, int column)
{
    assert(has_type(row, column, TYPE_TEXT) || has_type(row, column, TYPE_BYTEA));
    return bytes_at(row, column);
}
