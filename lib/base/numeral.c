#include "base/numeral.h"

char *write_decimal(char *at, uint64_t number, size_t least_digits)
{
    size_t digits = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        digits++;
    char *end = at + MAX(digits, least_digits);
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

char *write_thousandths(char *at, uint64_t thousandths)
{
    at = write_decimal(at, thousandths / 1000, 1);
    *at++ = '.';
    return write_decimal(at, thousandths % 1000, 3);
}

HashText hash_text(uint64_t hash)
{
    HashText hex = {""};
    for (size_t i = sizeof hex.text - 1; i-- > 0; hash >>= 4)
        hex.text[i] = "0123456789abcdef"[hash & 0xF];
    return hex;
}
