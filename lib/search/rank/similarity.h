/* How like the error that was asked about another signature is, and whether it is the same error.
 */
#pragma once

#include "search/index/records.h"
#include "search/rank/alignment.h"

typedef struct {
    Pattern pattern;
    /* The weight of every subset of each four words. All the words together weigh 1. */
    float weights[SIGNATURE_MAX_WORDS / 4][1 << 4];
    float headline_weight;
    float total_weight; /* before the weights were scaled */
    WordSet rare;       /* in few signatures: likely names, though nothing quotes them */
    bool has_kind;      /* one that says something: not `other` */
} Probe;

/* Weighs the words by how rare they are among `signatures`. */
void probe_init(Probe *probe, const View *signatures, const Signature *signature);

float probe_weight(const Probe *probe, WordSet words);

typedef struct {
    float score;    /* 0 to 1 */
    float message;  /* the same, of the words alone */
    WordSet shared; /* the asked words that the other has, in any order */
    WordSet joined; /* those of them that are in their places */
    bool has_same_fingerprint;
    bool is_same_message; /* and so the same error, unless it is a symptom, which has many causes */
} Similarity;

Similarity similarity_of(const Probe *probe, const Signature *other);

/* About the score that similarity_of would give if the order of words did not matter. */
float similarity_guess(const Probe *probe, const Signature *other);
