/* A GitHub repository's issues as a type of source. */
#pragma once

#include "sync/driver.h"

extern const Driver github_driver;
