/* Numbers as text, for what every request writes. printf takes ten times as long. */
#pragma once

#include "base/core.h"

#define NUMERAL_MAX_BYTES 21

/* These return the end of what they wrote, and add no NUL. */
char *write_decimal(char *at, uint64_t number, size_t least_digits);
char *write_thousandths(char *at, uint64_t thousandths); /* 1500 as 1.500 */

typedef struct {
    char text[17];
} HashText;

HashText hash_text(uint64_t hash); /* sixteen hexadecimal digits */
