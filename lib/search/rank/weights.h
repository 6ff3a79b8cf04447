/* Written by scripts/fit: change that, and not this. */
#pragma once

#include "search/rank/features.h"

#define LEAST_CHANCE 0.175F
#define RISE_PER_PLACE 0.06F
#define HIGHEST_BAR 0.42F

/* What each feature adds to the log odds that a thread helps. */
/* clang-format off */
static const float feature_weights[FEATURE_COUNT] = {
    [FEATURE_BIAS] = -4.32F,
    [FEATURE_SIMILARITY] = 1.55F,
    [FEATURE_SAME_FINGERPRINT] = 1.44F,
    [FEATURE_SAME_MESSAGE] = 1.21F,
    [FEATURE_RARITY] = 1.65F,
    [FEATURE_GENERIC] = -0.58F,
    [FEATURE_IN_PASSING] = -1.78F,
    [FEATURE_COMPANION] = 3.40F,
    [FEATURE_SAME_KIND] = 1.63F,
    [FEATURE_NARROW_KIND] = 1.55F,
    [FEATURE_BROAD_KIND] = -0.76F,
    [FEATURE_MISCELLANEOUS_KIND] = -2.11F,
    [FEATURE_TITLE_WORDS] = 0.43F,
    [FEATURE_TITLE_ONLY] = 0.68F,
    [FEATURE_WORDS] = 0.65F,
    [FEATURE_NARROW_WORDS] = 1.14F,
    [FEATURE_CODE_TERMS] = 1.18F,
    [FEATURE_FACTS_AGREE] = 0.40F,
    [FEATURE_FACTS_ABSENT] = -0.07F,
    [FEATURE_LIBRARY_ABSENT] = -0.70F,
    [FEATURE_OTHER_LIBRARY] = -0.61F,
    [FEATURE_HELPFULNESS] = 0.38F,
    [FEATURE_KNOWN_FIX] = 0.27F,
    [FEATURE_SAYS_NOTHING] = -1.50F,
    [FEATURE_DATE] = 1.02F,
};
/* clang-format on */
