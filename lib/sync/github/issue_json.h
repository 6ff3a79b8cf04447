/* An issue in GitHub's JSON, with its comments attached: the format of import and export. */
#pragma once

#include "thread/topic.h"

/* Is this record an issue or a pull request, rather than a forum's topic? */
bool is_issue_json(const json_t *json);
bool is_pull_request(const json_t *json);

/* The page of the repository that an issue or a pull request says that it is in, such as
 * https://github.com/pytorch/pytorch. Borrowed from `json`; empty if it does not say. */
Str issue_repository(const json_t *json);

IssueState issue_state(const json_t *json);
bool comment_is_hidden(const json_t *json);

/* Reads the REST API's shape or gh's into `arena`. Links that the record lacks are made from
 * `repository`. ERROR_INVALID names what is wrong; ERROR_NOT_FOUND is for a pull request. */
MUST_CHECK bool issue_from_json(Arena *arena, const json_t *json, Str repository, Topic *topic,
                                Error *error);

/* One of the API's issues or comments, as JSON with only what issue_from_json reads: of people the
 * login, and of a hidden comment no text. */
Str issue_json_pared(Arena *arena, const json_t *json);
