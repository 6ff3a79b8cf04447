/* One issue, with every comment and the change that closed it. */
#pragma once

#include "sync/github/repository.h"

/* As a driver's `download` and `probe`. */
MUST_CHECK DownloadResult issue_download(Crawler *crawler, Arena *arena, FetchedTopic *fetched,
                                         Error *error);
MUST_CHECK ReplyKind issue_probe(Crawler *crawler, int64_t number, Error *error);
