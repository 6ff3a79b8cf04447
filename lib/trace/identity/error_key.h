/* What "the same error" means, from the coarsest to the finest:
 *
 *     fingerprint   the message's first sentence, without its values (fingerprint.h)
 *     variant       what tells apart errors of one fingerprint wherever they happen
 *     error key     both, and the files that the message names
 *
 * Two strangers' reports are compared on the first two, since their paths always differ. Within one
 * team the key is "this very error". */
#pragma once

#include "trace/diagnosis.h"

typedef struct {
    uint64_t fingerprint;
    /* For a generic message, the statement that raised it. For any other, the numbers that count
     * dimensions or arguments. 0 if the text gives none. */
    uint32_t variant;
    bool is_generic;
} ErrorIdentity;

/* The error must have its fingerprint. */
ErrorIdentity error_identity(const LoggedError *error);
uint64_t error_key(const LoggedError *error);

/* Was a secret masked in one of the parts that its key is made from? */
bool error_lost_a_secret(const LoggedError *error);

/* Is every report with this fingerprint and variant the same error? Not for a symptom, which has
 * many causes, nor for a generic message that may have been raised anywhere. */
static inline bool identity_is_specific(ErrorIdentity identity, const Kind *kind)
{
    return !kind->is_symptom && (!identity.is_generic || identity.variant);
}

/* 1 if the variants agree, -1 if they differ, and 0 if either is unknown. */
static inline int identity_compare_variants(ErrorIdentity a, ErrorIdentity b)
{
    return !a.variant || !b.variant ? 0 : a.variant == b.variant ? 1 : -1;
}

/* Is `other` the error that `asked` is? An unknown variant counts against only a generic one. */
static inline bool identity_matches(ErrorIdentity asked, ErrorIdentity other)
{
    return asked.fingerprint == other.fingerprint &&
           identity_compare_variants(asked, other) >= (asked.is_generic ? 1 : 0);
}
