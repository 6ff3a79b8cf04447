/* Discourse as a type of source. */
#pragma once

#include "sync/driver.h"

extern const Driver discourse_driver;
