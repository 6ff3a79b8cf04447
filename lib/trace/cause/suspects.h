/* The errors that a job's cause is chosen from. */
#pragma once

#include "trace/cause/job.h"

/* Adds the summary's, in an order that does not depend on that of the files. */
void suspects_from_text(Job *job);

/* Once those have their fates: adds what the scheduler's state, the exit code, the flight
 * recorder's dumps and a process's last words say, where the text does not say it already. */
void suspects_from_elsewhere(Job *job);
