/* The labels that a caller puts on a failure: `label.team=vision`, or `"labels": {"team":
 * "vision"}`. */
#pragma once

#include "http/params.h"
#include "store/failures/label_set.h"

/* The labels borrow from `params`. Where both forms name one, the object wins. */
void read_labels(Params *params, Labels *labels);

/* A name is letters, digits and "_-./", and so can head a column as it is. */
bool is_label_name(Str name);
