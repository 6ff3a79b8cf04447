/* The catalogue as generator/generate.py lays it out, which fills each struct in the order of its
 * fields. Private to this folder and its tests. */
#pragma once

#include "trace/catalogue/prefilter.h"
#include "trace/catalogue/rule.h"

typedef struct {
    uint8_t group;
    uint16_t fact; /* in `fact_specs` */
} Capture;

typedef struct {
    Rule rule;
    const Capture *captures;
    size_t capture_count;
} Extractor;

typedef struct {
    const Extractor *items;
    size_t count;
} Extractors;

/* A bit for each member of circumstances.toml. */
typedef uint64_t CircumstanceSet;

typedef struct {
    Regex *pattern;
    CircumstanceSet shows; /* one circumstance */
    CircumstanceSet topic; /* that one, and those that it excludes */
} Sign;

typedef struct {
    CircumstanceSet when;
    Str usual, instead;
} Rewording;

/* Advice for some errors of a kind. It applies when the rule and one of the circumstances hold, the
 * fact has the value, and every fact that it quotes is known. */
typedef struct {
    Rule rule;
    CircumstanceSet when;
    Str fact, value; /* both may be empty */
    Str say;         /* with {key} for a fact */
    bool is_alone;   /* the kind's general advice would not fit after it */
    bool has_action;
    Action action;
} Case;

/* What a kind's general advice becomes in any of these circumstances. */
typedef struct {
    CircumstanceSet when;
    const char *const *advice;
    size_t advice_count;
} Variant;

typedef struct {
    Kind kind;
    Extractors extractors;
    const Case *cases;
    size_t case_count;
    const Variant *variants;
    size_t variant_count;
} KindEntry;

typedef struct {
    Rule rule;
    uint16_t kind;
    Confidence confidence;
} KindRule;

typedef struct {
    Fix fix;
    const uint16_t *kinds; /* none means any */
    size_t kind_count;
    Regexes unless;
} FixEntry;

typedef struct {
    Regex *pattern;
    uint16_t fix;
} FixRule;

typedef struct {
    Str module, package;
} Package;

typedef struct {
    const KindEntry *kinds;
    size_t kind_count;
    const KindRule *kind_rules; /* by confidence, then by precedence: the first that holds wins */
    size_t kind_rule_count;
    Prefilter kind_prefilter;
    Regexes complaints, word_asides, asides, boilerplate;

    const Sign *signs; /* in the order of their circumstances */
    size_t sign_count;
    Prefilter sign_prefilter;
    const Rewording *rewordings;
    size_t rewording_count;
    Prefilter rewording_prefilter;

    const FactSpec *fact_specs;
    size_t fact_spec_count;
    Extractors common_extractors;
    const Package *packages;
    size_t package_count;

    const Rule *line_rules; /* the alarms, and then every kind's exact wordings */
    size_t line_rule_count;
    size_t alarm_count;
    Prefilter line_prefilter; /* for `line_rules`, `marks`, `levels` and `boilerplate` */
    Regexes cues, details, harmless, marks, levels, failures;

    const FixEntry *fixes;
    size_t fix_count;
    const FixRule *fix_rules;
    size_t fix_rule_count;
    Prefilter fix_prefilter;
} Tables;

extern const Tables catalogue_tables;
