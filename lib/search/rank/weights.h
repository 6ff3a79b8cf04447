/* Written by scripts/fit: change that, and not this. */
#pragma once

#include "search/rank/features.h"

#define LEAST_CHANCE 0.175F
#define RISE_PER_PLACE 0.06F
#define HIGHEST_BAR 0.42F

/* What each feature adds to the log odds that a thread helps. */
/* clang-format off */
static const float feature_weights[FEATURE_COUNT] = {
    [FEATURE_BIAS] = -4.25F,
    [FEATURE_SIMILARITY] = 1.42F,
    [FEATURE_SAME_FINGERPRINT] = 1.28F,
    [FEATURE_SAME_MESSAGE] = 1.62F,
    [FEATURE_RARITY] = 1.65F,
    [FEATURE_GENERIC] = -0.50F,
    [FEATURE_IN_PASSING] = -2.42F,
    [FEATURE_COMPANION] = 3.40F,
    [FEATURE_SAME_KIND] = 1.63F,
    [FEATURE_NARROW_KIND] = 1.49F,
    [FEATURE_BROAD_KIND] = -0.72F,
    [FEATURE_MISCELLANEOUS_KIND] = -2.05F,
    [FEATURE_TITLE_WORDS] = 0.41F,
    [FEATURE_TITLE_ONLY] = 0.63F,
    [FEATURE_WORDS] = 0.62F,
    [FEATURE_NARROW_WORDS] = 1.19F,
    [FEATURE_CODE_TERMS] = 1.13F,
    [FEATURE_FACTS_AGREE] = 0.37F,
    [FEATURE_FACTS_ABSENT] = -0.09F,
    [FEATURE_LIBRARY_ABSENT] = -0.68F,
    [FEATURE_OTHER_LIBRARY] = -0.61F,
    [FEATURE_HELPFULNESS] = 0.38F,
    [FEATURE_KNOWN_FIX] = 0.28F,
    [FEATURE_SAYS_NOTHING] = -1.50F,
    [FEATURE_DATE] = 1.02F,
};
/* clang-format on */
