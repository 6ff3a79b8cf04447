/* What people say on an issue tracker and not on a forum. Unless a pattern says otherwise, it reads
 * one folded sentence (see sentence_fold). */
#pragma once

#include "base/regex.h"

/* A program's login, as it is; and what programs and saved replies write. */
extern Regex bot_logins, automatic_phrases;

/* The project's code has been changed; and what turns such a sentence into a hope or a question. */
extern Regex fixed_phrases, unfixed_phrases;

/* What, after "should be fixed", makes a promise of it. */
extern Regex postponed_phrases;

/* Its first group is the release that has a fix. */
extern Regex release_phrases;

/* The issue is being closed because nobody answers. */
extern Regex abandoned_phrases;

/* Something to do, and what makes it only a request for information, or a plan. */
extern Regex remedy_phrases, inquiry_phrases;

/* The writer looks after the project, and so is not the asker. */
extern Regex maintainer_phrases;

/* Somebody is glad that it has worked for the asker. */
extern Regex relief_phrases;

/* The asker's error has gone, in words too weak to count where the issue stays open. */
extern Regex vanished_phrases;

/* A report that brings its own cure. */
extern Regex own_cure_phrases;

/* A remedy that is offered until there is a fix. */
extern Regex stopgap_phrases;

/* "Reopen it if the error persists" does not say that it does. */
extern Regex conditional_phrases;

/* Its first group is the issue that this one repeats, as #12 or as its address. */
extern Regex duplicate_phrases, not_duplicate_phrases;
