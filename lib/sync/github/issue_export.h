/* An issue's topic as GitHub's JSON. */
#pragma once

#include "thread/topic.h"

/* The REST API's shape, which issue_from_json reads back whole. A new reference. */
json_t *issue_to_json(const Topic *topic);
