openapi: 3.1.0
info:
  title: precedent
  version: 1.0.0
  summary: The root cause of a PyTorch or CUDA failure, and the forum threads that solve it.
  description: |
    Later releases add routes, fields, kinds, fixes and facts, and never rename or remove one, so
    ignore what you do not know. Unknown options are ignored too.

    Every GET route answers HEAD, and every route OPTIONS. A body may be gzipped; sizes count after
    that is undone. No body is refused for its encoding. Each reply has an
    `X-Request-Id`, which is the request's own if it sent one of up to 64 letters, digits and `-_.:`.
  license: {name: MIT, identifier: MIT}
servers:
  - url: http://127.0.0.1:8080
security:
  - {}
  - bearer: []
tags:
  - {name: diagnose, description: From a paste to its cause and its threads.}
  - {name: browse, description: The threads and the catalogue.}
  - {name: remember, description: A team's own jobs and notes.}
  - {name: statistics, description: Flat rows for dashboards.}
  - {name: operate, description: 'Sources, health and metrics.'}

paths:
  /classify:
    post:
      operationId: classify
      tags: [diagnose]
      summary: Diagnose a paste, and find the threads that solve it
      description: |
        Under `application/json` the body is the object. Under `multipart/form-data` it is one job's
        files. Otherwise the content decides: that object, or a form with a `traceback` field, is read as
        such, and anything else is the paste, byte for byte. An option in the body beats the same one in the query.

        A raw body, and each multipart file, may be a zip or tar archive, or be compressed with gzip, zstd,
        xz or bzip2, in up to 8 layers. A file that is no log is listed in `skipped_files`; if there is nothing
        else, the request is refused.

        A raw or multipart body streams, up to `--max-body` (1 GiB), which also counts what comes out of
        each layer. JSON or a form may be 16 MiB.
        Text with no error in it has the kind `none`, and is searched as words. The paste is never
        logged, and nothing of it is stored unless the job is kept. The route works while the database is down.
      parameters:
        - {name: limit, in: query, schema: {$ref: '#/components/schemas/Limit'}}
        - {name: resolved_only, in: query, schema: {$ref: '#/components/schemas/ResolvedOnly'}}
        - {name: related, in: query, schema: {$ref: '#/components/schemas/Related'}}
        - name: explain
          in: query
          description: Gives each thread the `features` that its score was made from.
          schema: {type: boolean, default: false}
        - $ref: '#/components/parameters/source'
        - {name: exit_code, in: query, schema: {$ref: '#/components/schemas/ExitCode'}}
        - {name: state, in: query, schema: {$ref: '#/components/schemas/JobState'}}
        - {name: started_at, in: query, schema: {$ref: '#/components/schemas/StartedAt'}}
        - {name: host, in: query, schema: {$ref: '#/components/schemas/Host'}}
        - {name: job_id, in: query, schema: {$ref: '#/components/schemas/JobId'}}
        - {name: record, in: query, schema: {$ref: '#/components/schemas/Record'}}
        - {name: keep, in: query, schema: {$ref: '#/components/schemas/Keep'}}
        - {name: excerpt, in: query, schema: {$ref: '#/components/schemas/WithExcerpt'}}
        - name: label.NAME
          in: query
          description: One label, as in `label.team=vision`.
          schema: {type: string, maxLength: 128}
        - name: format
          in: query
          description: '`text` gives a short report for a terminal, as `Accept: text/plain` does, and `markdown` one for a chat, a ticket or a CI summary.'
          schema: {type: string, enum: [json, text, markdown]}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Question'}
            example:
              traceback: 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (32x1568 and 784x10)'
              limit: 3
              labels: {team: vision}
          text/plain:
            schema: {type: string}
          application/octet-stream:
            schema: {type: string, format: binary, description: An archive or a compressed log.}
          multipart/form-data:
            schema:
              type: object
              description: A field that is named as an option, and has no file name, is that option. Every other part is a log.
              properties:
                file: {type: array, maxItems: 250000, items: {type: string, format: binary}}
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Question'}
      responses:
        '200':
          description: The diagnosis and the threads.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Verdict'}
              example:
                kind: matmul_shape
                family: shape
                title: The sizes in a matrix product do not fit
                confidence: high
                outcome: failed
                culprit: {rank: 3, host: null, gpu: null, other_ranks: [], evidence: [rank 3 reported the cause]}
                cause_in_paste: true
                action: fix_code
                fingerprint: 3d81c0a7e54f92b6
                fingerprint_version: 1
                error_key: 5be0c1d27a9f3e44
                error:
                  type: RuntimeError
                  message: mat1 and mat2 shapes cannot be multiplied (32x1568 and 784x10)
                  input_line: 4
                  input_file: null
                  process: {rank: 3}
                  frame: {file: train.py, line: 31, function: forward}
                  raised_at: {file: train.py, line: 31, function: forward}
                errors:
                  - type: RuntimeError
                    message: mat1 and mat2 shapes cannot be multiplied (32x1568 and 784x10)
                    input_line: 4
                    input_file: null
                    kind: matmul_shape
                    role: cause
                    fate: fatal
                    count: 1
                    ranks: '3'
                    test: null
                errors_omitted: 0
                processes: []
                skipped_files: []
                facts: {left_matrix: [32, 1568], right_matrix: [784, 10]}
                advice: [Set the layer's in_features to 1568.]
                threads:
                  - source: forum.example
                    id: 1234
                    title: Shapes cannot be multiplied after flatten
                    url: https://forum.example/t/shapes/1234
                    created_at: '2021-07-09T17:39:46Z'
                    views: 950
                    kind: matmul_shape
                    duplicate_of: null
                    resolution: accepted
                    answer:
                      thread_id: 1234
                      change: null
                      url: https://forum.example/t/shapes/1234/2
                      post_number: 2
                      author: null
                      excerpt: Use nn.Linear(1568, 10).
                      blocks: [{type: text, text: 'Use nn.Linear(1568, 10).'}]
                      fixes: []
                    score: 0.93
                    match: same_error
                    reasons: [same message]
                action_from: catalogue
                notes: []
                job: null
                job_error: null
                unresolved_matches: 2
                index: {threads: 52000, complete: true, examples: false}
                took_ms: 0.08
            text/plain:
              schema: {type: string}
            text/markdown:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /classify/batch:
    post:
      operationId: classifyBatch
      tags: [diagnose]
      summary: Diagnose many pastes, and group them by error
      description: |
        Options in the query or beside `items` hold for every item, and an item's own beat them. A bad
        item fails alone. The body may be 16 MiB, and the reply 64 MiB.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Batch'}
            example:
              limit: 1
              items:
                - {id: job-1, traceback: "ModuleNotFoundError: No module named 'timm'"}
                - {id: job-2, traceback: '', exit_code: 137}
      responses:
        '200':
          description: A result for each item, in their order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BatchResults'}
        default: {$ref: '#/components/responses/Problem'}

  /search:
    get:
      operationId: search
      tags: [browse]
      summary: Search the threads for words
      description: Identifiers are found whole and by their parts. There is no query syntax.
      parameters:
        - {name: q, in: query, required: true, schema: {type: string, minLength: 1}, example: out of memory}
        - {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 50, default: 10}}
        - {name: resolved_only, in: query, schema: {$ref: '#/components/schemas/ResolvedOnly'}}
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/source'
        - name: cursor
          in: query
          description: The `next` of the page before. Send the same words and filters with it.
          schema: {type: string}
      responses:
        '200':
          description: The best threads first.
          content:
            application/json:
              schema:
                type: object
                required: [threads, total, next, index, took_ms]
                properties:
                  threads: {type: array, items: {$ref: '#/components/schemas/Hit'}}
                  total: {type: integer, description: How many threads all the pages hold.}
                  next: {type: [string, 'null'], description: The `cursor` of the next page; null on the last.}
                  index: {$ref: '#/components/schemas/Index'}
                  took_ms: {type: number}
        default: {$ref: '#/components/responses/Problem'}

  /threads:
    get:
      operationId: listThreads
      tags: [browse]
      summary: List threads, a page at a time
      description: |
        Threads that arrive or leave between two pages make no other thread repeat or go missing. Only
        a thread whose own place in the order changes, as its views grow, can.
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/family'
        - $ref: '#/components/parameters/source'
        - $ref: '#/components/parameters/resolution'
        - $ref: '#/components/parameters/cuda'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - {name: sort, in: query, schema: {type: string, enum: [newest, oldest, views, helpful], default: newest}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
        - name: cursor
          in: query
          description: The `next` of the page before. Send the same filters with it.
          schema: {type: string}
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [threads, total, next]
                properties:
                  threads: {type: array, items: {$ref: '#/components/schemas/Thread'}}
                  total: {type: integer, description: The threads that pass the filters.}
                  next: {type: [string, 'null'], description: Null on the last page.}
        default: {$ref: '#/components/responses/Problem'}

  /threads/{source}/{id}:
    get:
      operationId: getThread
      tags: [browse]
      summary: One thread, with its posts, its errors and the threads like it
      description: Needs the database.
      parameters:
        - {name: source, in: path, required: true, schema: {type: string}, example: discuss.pytorch.org}
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}, example: 148994}
      responses:
        '200':
          description: The thread.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeThread'}
        default: {$ref: '#/components/responses/Problem'}

  /kinds:
    get:
      operationId: listKinds
      tags: [browse]
      summary: The catalogue of kinds
      responses:
        '200':
          description: Every kind.
          content:
            application/json:
              schema:
                type: object
                required: [kinds]
                properties:
                  kinds: {type: array, items: {$ref: '#/components/schemas/CountedKind'}}
        default: {$ref: '#/components/responses/Problem'}

  /kinds/{kind}:
    get:
      operationId: getKind
      tags: [browse]
      summary: All that is known about one kind
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string}, example: cuda_oom}
        - $ref: '#/components/parameters/source'
      responses:
        '200':
          description: The kind.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeKind'}
        default: {$ref: '#/components/responses/Problem'}

  /stats:
    get:
      operationId: getStats
      tags: [statistics]
      summary: How many threads there are, how many were solved, and how fast
      parameters:
        - name: group_by
          in: query
          description: Any of `kind`, `family` and `source`, with commas between; or `none`.
          schema: {type: string, default: kind}
          example: family,source
        - $ref: '#/components/parameters/interval'
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/family'
        - $ref: '#/components/parameters/source'
        - $ref: '#/components/parameters/resolution'
        - $ref: '#/components/parameters/cuda'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: A row for each group that has a thread, by time and then the largest first.
          content:
            application/json:
              schema:
                type: object
                required: [threads, accepted, confirmed, fixed, answered, rows]
                properties:
                  threads: {type: integer}
                  accepted: {type: integer}
                  confirmed: {type: integer}
                  fixed: {type: integer}
                  answered: {type: integer}
                  rows: {type: array, items: {$ref: '#/components/schemas/StatsRow'}}
              example:
                threads: 40
                accepted: 18
                confirmed: 6
                fixed: 0
                answered: 0
                rows:
                  - {kind: cuda_oom, threads: 40, accepted: 18, confirmed: 6, fixed: 0, answered: 0, resolution_rate: 0.6,
                     timed_threads: 22, median_hours_to_answer: 3.5, p90_hours_to_answer: 41.2}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /stats/fixes:
    get:
      operationId: getFixStats
      tags: [statistics]
      summary: The fixes that solved each kind
      description: An answer that gives two fixes counts for both, and one that gives no known fix for none.
      parameters:
        - $ref: '#/components/parameters/kind'
        - $ref: '#/components/parameters/family'
        - $ref: '#/components/parameters/source'
        - $ref: '#/components/parameters/resolution'
        - $ref: '#/components/parameters/cuda'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: The same counts twice, by kind with three examples each, and as flat rows with one.
          content:
            application/json:
              schema:
                type: object
                required: [resolved, with_fix, kinds, rows]
                properties:
                  resolved: {type: integer, description: Solved threads.}
                  with_fix: {type: integer, description: Those whose answer gives a known fix.}
                  kinds: {type: array, items: {$ref: '#/components/schemas/KindFixes'}}
                  rows: {type: array, items: {$ref: '#/components/schemas/FixRow'}}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /stats/failures:
    get:
      operationId: getFailureStats
      tags: [statistics]
      summary: What this service's own callers hit
      description: |
        Counts of `/classify` calls whose kind was not `none`, over all replicas. They are kept by the
        day, in UTC, for `--failure-days` (90); `since` and `until` take in a day's count if any part of
        the time from its first call to its last lies between them. Needs the database.
      parameters:
        - name: group_by
          in: query
          description: Up to four of `kind`, `fingerprint` and `label.NAME`, with commas between; or `none`.
          schema: {type: string, default: kind}
          example: kind,label.team
        - $ref: '#/components/parameters/jobKind'
        - $ref: '#/components/parameters/label'
        - $ref: '#/components/parameters/interval'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - name: limit
          in: query
          description: The most rows. Those with the highest counts stay.
          schema: {type: integer, minimum: 1, maximum: 50000, default: 10000}
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: A row for each group, by time and then the largest first.
          content:
            application/json:
              schema:
                type: object
                required: [truncated, rows]
                properties:
                  truncated: {type: boolean, description: '`limit` left rows out.'}
                  refused_labels:
                    type: array
                    description: The labels of this request that came after the ceiling on names, and so are in no count.
                    items: {type: string}
                  rows: {type: array, items: {$ref: '#/components/schemas/FailureRow'}}
              example:
                truncated: false
                rows:
                  - {kind: cuda_oom, label.team: vision, count: 12, without_precedent: 0}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /stats/labels:
    get:
      operationId: getLabelStats
      tags: [statistics]
      summary: The label names that `/stats/failures` counts by
      description: Needs the database.
      parameters:
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: A row for each name, in their order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LabelStats'}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /stats/errors:
    get:
      operationId: getErrorStats
      tags: [statistics]
      summary: The kept jobs, by their error
      description: Needs the database.
      parameters:
        - $ref: '#/components/parameters/jobKind'
        - $ref: '#/components/parameters/jobAction'
        - $ref: '#/components/parameters/jobOutcome'
        - $ref: '#/components/parameters/errorKey'
        - $ref: '#/components/parameters/fingerprint'
        - $ref: '#/components/parameters/host'
        - $ref: '#/components/parameters/jobId'
        - $ref: '#/components/parameters/label'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - name: new_since
          in: query
          description: Only errors that no kept job had before this date or time.
          schema: {type: string}
        - {name: limit, in: query, description: The most rows., schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: A row for each `error_key`, the most jobs first.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ErrorStats'}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /stats/hosts:
    get:
      operationId: getHostStats
      tags: [statistics]
      summary: The kept jobs, by their culprit's host
      description: Needs the database.
      parameters:
        - $ref: '#/components/parameters/jobKind'
        - $ref: '#/components/parameters/jobAction'
        - $ref: '#/components/parameters/jobOutcome'
        - $ref: '#/components/parameters/errorKey'
        - $ref: '#/components/parameters/fingerprint'
        - $ref: '#/components/parameters/host'
        - $ref: '#/components/parameters/jobId'
        - $ref: '#/components/parameters/label'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - {name: limit, in: query, description: The most rows., schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - $ref: '#/components/parameters/tableFormat'
      responses:
        '200':
          description: A row for each host, the most jobs first.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HostStats'}
            text/csv:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /jobs:
    get:
      operationId: listJobs
      tags: [remember]
      summary: List the kept jobs, a page at a time
      description: Whoever may call the service may list them. Needs the database.
      parameters:
        - $ref: '#/components/parameters/jobKind'
        - $ref: '#/components/parameters/jobAction'
        - $ref: '#/components/parameters/jobOutcome'
        - $ref: '#/components/parameters/errorKey'
        - $ref: '#/components/parameters/fingerprint'
        - $ref: '#/components/parameters/host'
        - $ref: '#/components/parameters/jobId'
        - $ref: '#/components/parameters/label'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
        - {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
      responses:
        '200':
          description: One page, the newest first.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/JobPage'}
        default: {$ref: '#/components/responses/Problem'}

  /jobs/{id}:
    get:
      operationId: getJob
      tags: [remember]
      summary: A kept job, with today's threads and notes
      description: Needs the database.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: limit, in: query, schema: {$ref: '#/components/schemas/Limit'}}
        - {name: resolved_only, in: query, schema: {$ref: '#/components/schemas/ResolvedOnly'}}
        - $ref: '#/components/parameters/source'
        - {name: related, in: query, schema: {type: boolean, default: false}}
        - {name: format, in: query, schema: {type: string, enum: [json, text, markdown]}}
      responses:
        '200':
          description: What `/classify` replies, with the excerpt.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/Verdict'
                  - $ref: '#/components/schemas/JobOrigin'
            text/plain:
              schema: {type: string}
            text/markdown:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteJob
      tags: [remember]
      summary: Erase a kept job
      description: Its count in `/stats/failures` and the notes made from it stay. Where any key is set, it needs an editor's.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '204':
          description: It is gone.
        default: {$ref: '#/components/responses/Problem'}

  /notes:
    get:
      operationId: listNotes
      tags: [remember]
      summary: List the notes, a page at a time
      description: Needs the database.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
        - {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
      responses:
        '200':
          description: One page, the newest first.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NotePage'}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: addNote
      tags: [remember]
      summary: Say what your team knows about an error
      description: |
        It applies at once on this server, and within a second on the others. There can be 10,000 notes.
        Where any key is set, it needs an editor's.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewNote'}
            example:
              title: Lustre evicted the client
              text: The file server dropped this node. Nothing is wrong with your code, so **requeue**.
              phrase: 'LustreError*was evicted'
              action: retry
      responses:
        '201':
          description: The note, whose path is in `Location`.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Note'}
        default: {$ref: '#/components/responses/Problem'}

  /notes/{id}:
    get:
      operationId: getNote
      tags: [remember]
      summary: One note
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: The note.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Note'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      operationId: replaceNote
      tags: [remember]
      summary: Replace a note
      description: What GET gave can be sent back as it is. Where any key is set, it needs an editor's.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewNote'}
            example:
              title: Lustre evicted the client
              text: The file server dropped this node. Nothing is wrong with your code, so **requeue**.
              phrase: 'LustreError*was evicted'
              action: retry
      responses:
        '200':
          description: The note.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Note'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteNote
      tags: [remember]
      summary: Erase a note
      description: Where any key is set, it needs an editor's.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '204':
          description: It is gone.
        default: {$ref: '#/components/responses/Problem'}

  /sources:
    get:
      operationId: listSources
      tags: [operate]
      summary: The sources, and how far each mirror has come
      description: Needs the database.
      responses:
        '200':
          description: Every source, by name.
          content:
            application/json:
              schema:
                type: object
                required: [sources]
                properties:
                  sources: {type: array, items: {$ref: '#/components/schemas/Source'}}
        default: {$ref: '#/components/responses/Problem'}

  /mcp:
    post:
      operationId: callMcp
      tags: [diagnose]
      summary: The Model Context Protocol, for coding agents
      description: |
        Streamable HTTP with no session and no event stream, in the revisions 2026-07-28 and 2025-11-25.
        The tools are `diagnose`, `search_threads` and `get_thread`; `tools/list` describes them.
        A request with an `Origin` that the operator has not named gets 403.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, description: One JSON-RPC request or notification.}
            example: {jsonrpc: '2.0', id: 1, method: tools/call, params: {name: diagnose, arguments: {log: Killed}}}
      responses:
        '200': {$ref: '#/components/responses/JsonRpc'}
        '202': {description: A notification was accepted.}
        '400': {$ref: '#/components/responses/JsonRpc'}
        '404': {$ref: '#/components/responses/JsonRpc'}
        default: {$ref: '#/components/responses/Problem'}

  /webhooks/discourse:
    post:
      operationId: receiveWebhook
      tags: [operate]
      summary: A forum's signed hint to fetch a topic again
      description: Only the topic's id is read from the payload. 404 while no secret is set.
      security: []
      parameters:
        - name: X-Discourse-Event-Signature
          in: header
          required: true
          description: '`sha256=` and the HMAC-SHA256 of the body, in hex.'
          schema: {type: string}
        - name: X-Discourse-Instance
          in: header
          description: The forum's URL, which chooses among forums that share a secret.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example: {post: {topic_id: 1234}}
      responses:
        '200':
          description: The signature is right.
          content:
            application/json:
              schema:
                type: object
                required: [queued]
                properties:
                  queued: {type: boolean, description: False for an event that names no topic.}
        default: {$ref: '#/components/responses/Problem'}

  /healthz:
    get:
      operationId: getHealth
      tags: [operate]
      summary: The process is alive
      security: []
      responses:
        '200':
          description: Alive.
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties:
                  status: {type: string, enum: [alive]}
                  version: {type: string}

  /readyz:
    get:
      operationId: getReadiness
      tags: [operate]
      summary: The index is loaded, and the service is not shutting down
      description: A database outage does not fail it, since `/classify` goes on answering.
      security: []
      responses:
        '200':
          description: Ready.
          content:
            application/json:
              schema:
                type: object
                required: [status, index, database]
                properties:
                  status: {type: string, enum: [ready]}
                  index: {$ref: '#/components/schemas/Index'}
                  database: {type: boolean, description: The index is following the database.}
        default: {$ref: '#/components/responses/Problem'}

  /metrics:
    get:
      operationId: getMetrics
      tags: [operate]
      summary: Metrics for Prometheus
      responses:
        '200':
          description: The text format, with a description of each metric.
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /openapi.yaml:
    get:
      operationId: getReference
      tags: [operate]
      summary: This reference
      responses:
        '200':
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /:
    get:
      operationId: getPage
      tags: [browse]
      summary: The web page
      security: []
      responses:
        '200':
          description: The page.
          content:
            text/html:
              schema: {type: string}

  /assets/{file}:
    get:
      operationId: getPageFile
      tags: [browse]
      summary: One of the page's own files
      description: Their names are the page's business, and may change in any release.
      security: []
      parameters:
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: A script, a style sheet or an image.
          content:
            '*/*':
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

  /assets/{folder}/{file}:
    get:
      operationId: getPageFolderFile
      tags: [browse]
      summary: One of the page's own files, in a folder
      description: Their names are the page's business, and may change in any release.
      security: []
      parameters:
        - {name: folder, in: path, required: true, schema: {type: string}}
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        '200':
          description: A script, a style sheet or an image.
          content:
            '*/*':
              schema: {type: string}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: |
        Needed when the operator has set `PRECEDENT_API_KEYS`. Once any key is set, changing notes and
        deleting jobs need one of `PRECEDENT_EDITOR_KEYS`, which serve for everything else too.

  responses:
    JsonRpc:
      description: A JSON-RPC reply, with a `result` or an `error`.
      content:
        application/json:
          schema:
            type: object
            required: [jsonrpc, id]
            properties:
              jsonrpc: {type: string}
              id: {type: [string, integer, 'null']}
              result: {type: object}
              error: {type: object}
    Problem:
      description: A refusal. A 503 has `Retry-After`, and a 405 `Allow`.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            status: 400
            title: Bad Request
            detail: '`limit` must be a whole number from 0 to 50, not "many".'
            code: invalid_option
            request_id: 5c1e0b7a92f3d604

  parameters:
    kind:
      name: kind
      in: query
      description: Only threads of this kind. As with every filter, an empty value is no filter.
      schema: {type: string}
    family:
      name: family
      in: query
      description: Only threads whose kind is of this family.
      schema: {type: string}
    source:
      name: source
      in: query
      description: Only threads of the source with this name.
      schema: {type: string}
    resolution:
      name: resolution
      in: query
      description: '`resolved` is any but `unresolved`.'
      schema: {type: string, enum: [accepted, confirmed, fixed, answered, unresolved, resolved]}
    cuda:
      name: cuda
      in: query
      description: True for threads whose cause is a GPU matter or whose errors name CUDA; false for the rest.
      schema: {type: boolean}
    since:
      name: since
      in: query
      description: From this date, in UTC, or this RFC 3339 time. A thread counts by its question's date, and a job by its first report.
      schema: {type: string}
      example: '2021-01-01'
    until:
      name: until
      in: query
      description: To the end of this date, in UTC, or to just before this RFC 3339 time.
      schema: {type: string}
    jobKind: {name: kind, in: query, description: Only failures of this kind., schema: {type: string}}
    jobAction: {name: action, in: query, schema: {$ref: '#/components/schemas/Action'}}
    jobOutcome: {name: outcome, in: query, schema: {type: string, enum: [failed, stopped, succeeded, unknown]}}
    errorKey: {name: error_key, in: query, schema: {type: string, pattern: '^[0-9a-f]{16}$'}}
    fingerprint: {name: fingerprint, in: query, schema: {type: string, pattern: '^[0-9a-f]{16}$'}}
    host: {name: host, in: query, description: The culprit's., schema: {type: string}}
    jobId: {name: job_id, in: query, description: As it was sent., schema: {type: string}}
    label:
      name: label.NAME
      in: query
      description: Only failures with this label, as in `label.team=vision`. With several, all must fit.
      schema: {type: string, maxLength: 128}
    interval:
      name: interval
      in: query
      description: Adds `time` to each row. Periods are in UTC, and a week begins on Monday.
      schema: {type: string, enum: [day, week, month]}
    tableFormat:
      name: format
      in: query
      description: |
        `csv` gives the rows alone, as `Accept: text/csv` does. Null is an empty cell, and text that a
        spreadsheet would run as a formula gets an apostrophe before it.
      schema: {type: string, enum: [json, csv]}

  schemas:
    Limit: {type: integer, minimum: 0, maximum: 50, default: 5, description: The most threads to return.}
    ResolvedOnly: {type: boolean, default: true, description: Leave out the threads that nobody solved.}
    Related: {type: boolean, default: false, description: Also the threads that are unlikely to help.}
    ExitCode:
      type: integer
      format: int64
      description: The job's, as a shell (137) or Python (-9) gives it. It is evidence and not proof, since a script can exit with 0 after a failure. With it the paste may be empty.
    JobState:
      type: string
      maxLength: 200
      description: |
        The scheduler's word, in any case: Slurm's (`TIMEOUT`, `OUT_OF_MEMORY`, `NODE_FAIL`, `PREEMPTED`,
        `CANCELLED`, `FAILED`, `COMPLETED`) or Kubernetes's (`OOMKilled`, `Evicted`, `Error`, `Completed`).
        An unknown word is passed over. With a known one the paste may be empty.
    StartedAt:
      type: string
      format: date-time
      description: Dated lines from before it, such as an old Xid, belong to no run of this job. A date with no zone is read in this one's.
    Host: {type: string, maxLength: 200, description: 'The machine that these files came from, where they do not say.'}
    JobId:
      type: string
      maxLength: 256
      description: |
        Makes `/stats/failures` count the job once, however often it is sent; that stores only a hash. Kept
        reports with one `job_id` are one job, which holds it as sent, and each reply is the verdict of all so far.
    Record: {type: boolean, default: true, description: 'False leaves the call out of `/stats/failures`, and the job is never kept.'}
    Keep:
      type: boolean
      description: |
        True stores the diagnosis and the lines around its errors, with secrets masked, for `--job-days` (30).
        The operator may overrule that either way with `--keep-jobs`, but false always wins.
    WithExcerpt: {type: boolean, default: false, description: 'Adds `excerpt` to the reply, and stores nothing. It is no field of a form.'}

    Options:
      type: object
      properties:
        limit: {$ref: '#/components/schemas/Limit'}
        resolved_only: {$ref: '#/components/schemas/ResolvedOnly'}
        related: {$ref: '#/components/schemas/Related'}
        source: {type: string, description: Only threads of the source with this name.}
        exit_code: {$ref: '#/components/schemas/ExitCode'}
        state: {$ref: '#/components/schemas/JobState'}
        started_at: {$ref: '#/components/schemas/StartedAt'}
        host: {$ref: '#/components/schemas/Host'}
        job_id: {$ref: '#/components/schemas/JobId'}
        record: {$ref: '#/components/schemas/Record'}
        keep: {$ref: '#/components/schemas/Keep'}
        excerpt: {$ref: '#/components/schemas/WithExcerpt'}
        labels:
          type: object
          description: For `/stats/failures` and kept jobs. A name is up to 64 letters, digits and `_-./`.
          maxProperties: 8
          additionalProperties: {type: string, maxLength: 128}

    Question:
      allOf:
        - $ref: '#/components/schemas/Options'
        - type: object
          required: [traceback]
          properties:
            traceback:
              description: The paste, as text or as a notebook's list of lines.
              oneOf:
                - {type: string}
                - {type: array, items: {type: string}}

    Batch:
      allOf:
        - $ref: '#/components/schemas/Options'
        - type: object
          required: [items]
          properties:
            items:
              type: array
              maxItems: 1000
              items:
                allOf:
                  - $ref: '#/components/schemas/Question'
                  - $ref: '#/components/schemas/ItemId'

    ItemId:
      type: object
      properties:
        id: {description: The caller's name for the item. It comes back as it went.}

    BatchResults:
      type: object
      required: [results, groups]
      properties:
        results:
          type: array
          description: A failed item is a problem, which has `code` where a verdict has `kind`.
          items:
            allOf:
              - $ref: '#/components/schemas/ItemId'
              - oneOf:
                  - $ref: '#/components/schemas/Verdict'
                  - $ref: '#/components/schemas/Problem'
        groups:
          type: array
          description: The items that share a fingerprint, the largest group first.
          items:
            type: object
            required: [fingerprint, kind, title, message, count, ids]
            properties:
              fingerprint: {type: string}
              kind: {type: string}
              title: {type: string}
              message: {type: string, description: The first item's.}
              count: {type: integer}
              ids: {type: array, items: {}}

    Verdict:
      type: object
      required: [kind, family, title, confidence, cause_in_paste, action, fingerprint, fingerprint_version, error_key,
                 outcome, culprit, processes, skipped_files, action_from, notes, job, job_error,
                 error, errors, errors_omitted, facts, advice, threads, unresolved_matches, index, took_ms]
      properties:
        kind:
          type: string
          description: |
            One of `/kinds`. `other` is an error that no kind fits, `truncated` a traceback cut off
            before its error, and `none` a text with no error.
        family: {type: string}
        title: {type: string, description: The kind in words.}
        confidence:
          type: string
          enum: [high, medium, low]
          description: High when the error's own wording names the kind; for `none`, when the text shows that all is well.
        outcome: {$ref: '#/components/schemas/Outcome'}
        culprit: {$ref: '#/components/schemas/Culprit'}
        processes:
          type: array
          description: What became of each rank, by host. Empty unless the files show several ranks.
          items:
            type: object
            required: [host, state, ranks]
            properties:
              host: {type: [string, 'null']}
              state:
                type: string
                enum: [culprit, failed, waited, stopped, finished, unknown]
                description: A rank that `waited` timed out or lost a peer. One that is `stopped` was ended by its launcher or the scheduler.
              ranks: {type: string, examples: ['328-332,334']}
        skipped_files:
          type: array
          items:
            type: object
            required: [name, reason]
            properties:
              name: {type: string}
              reason: {type: string, examples: [a PNG image]}
        cause_in_paste: {type: boolean, description: False when there is only a symptom. `advice` then says how to get the cause.}
        action: {$ref: '#/components/schemas/Action'}
        fingerprint:
          type: [string, 'null']
          pattern: '^[0-9a-f]{16}$'
          description: Identifies the error; sizes, paths, ranks and log prefixes do not count. Null when `error` is.
        fingerprint_version: {type: integer, description: Compare fingerprints only within one version.}
        error_key:
          type: [string, 'null']
          pattern: '^[0-9a-f]{16}$'
          description: This very error. Finer than `fingerprint`, so that two missing files, or two bare assertions, differ. Null when `error` is.
        error:
          description: The root cause. Null for the kinds `none` and `truncated`.
          oneOf:
            - $ref: '#/components/schemas/Cause'
            - type: 'null'
        errors:
          type: array
          description: Every distinct error and warning, by file name and then in the order of their appearance.
          items: {$ref: '#/components/schemas/ListedError'}
        errors_omitted: {type: integer, description: 'Errors left out of `errors`, from the middle of a log with very many.'}
        facts: {$ref: '#/components/schemas/Facts'}
        job:
          type: [object, 'null']
          description: Set once the job is committed to the database.
          required: [id, url]
          properties:
            id: {type: string, description: It cannot be guessed.}
            url: {type: string, description: Opens the job in the page. `--public-url` gives its base.}
        job_error: {type: [string, 'null'], description: Why a job that was to be kept is not.}
        excerpt:
          type: array
          description: |
            Only of a kept job, or on request. At most 64 KiB of the lines around the errors, with secrets
            masked, by file name. A jump in `number` is a gap.
          items:
            type: object
            required: [file, host, lines]
            properties:
              file: {type: [string, 'null'], description: As an error's `input_file`. Two reports may each have a file of one name.}
              host: {type: [string, 'null'], description: The `host` of its report.}
              lines:
                type: array
                items:
                  type: object
                  required: [number, text, in_error]
                  properties:
                    number: {type: integer, description: As an error's `input_line`. A JSON record's lines share one.}
                    text: {type: string, maxLength: 1000}
                    in_error: {type: boolean}
        action_from: {type: string, enum: [catalogue, note], description: The first action among `notes` replaces the catalogue's.}
        notes:
          type: array
          description: |
            Up to ten of the team's notes that apply, the most specific first. A note about an error that
            the job survived has no `action` here, unless nothing else explains the job's end.
          items: {$ref: '#/components/schemas/AppliedNote'}
        advice: {type: array, items: {type: string}, description: What to do first comes first. Empty for a job that succeeded.}
        threads: {type: array, items: {$ref: '#/components/schemas/Hit'}, description: The best first. It may be empty.}
        unresolved_matches: {type: integer, description: Threads about this very error that nobody solved.}
        index: {$ref: '#/components/schemas/Index'}
        took_ms: {type: number, description: Spent on diagnosis and ranking.}

    Outcome:
      type: string
      enum: [failed, stopped, succeeded, unknown]
      description: |
        `stopped` is from outside: a time limit, a cancellation, a preemption. `unknown` is when nothing
        shows a failure or an end. It and `succeeded` go with the kind `none`.

    Culprit:
      type: [object, 'null']
      description: |
        The one rank or machine where the trouble began. Null when all ranks failed alike, or the files do
        not tell. `facts.rank`, `facts.signal` and `facts.exit_code` are the culprit's, where there is one.
      required: [rank, host, gpu, other_ranks, evidence]
      properties:
        rank: {type: [integer, 'null'], description: Global.}
        host: {type: [string, 'null']}
        gpu: {type: [integer, 'null'], description: Its number among those that the process sees.}
        other_ranks: {type: array, items: {type: integer}, description: A few more that are as guilty.}
        evidence: {type: array, items: {type: string}, description: 'For people, and its wording may change.'}

    Action:
      type: string
      enum: [fix_code, fix_environment, check_node, retry, unknown]
      description: What a scheduler should do about the job.

    PastedError:
      type: object
      required: [type, message, input_line, input_file]
      properties:
        type: {type: [string, 'null'], description: The exception's. Null for an error that is no exception.}
        message: {type: string, maxLength: 2000, description: 'Cleaned, but not masked.'}
        input_line:
          type: [integer, 'null']
          description: Of its first appearance, counting the file's own line feeds from 1. Null for an error that `exit_code`, `state` or the dumps stand for.
        input_file: {type: [string, 'null'], description: When the job came as named files.}

    Cause:
      allOf:
        - $ref: '#/components/schemas/PastedError'
        - type: object
          required: [process, frame, raised_at]
          properties:
            process:
              type: [object, 'null']
              description: Where it came from, as far as the paste says.
              properties:
                rank: {type: integer}
                pid: {type: integer}
                worker: {type: integer, description: Of a DataLoader.}
                host: {type: string}
            frame: {$ref: '#/components/schemas/Frame', description: "The user's own innermost frame, from a wrapper's traceback if need be."}
            raised_at: {$ref: '#/components/schemas/Frame', description: The innermost frame of all.}

    ListedError:
      allOf:
        - $ref: '#/components/schemas/PastedError'
        - type: object
          required: [kind, role, fate, count, ranks, test]
          properties:
            fate:
              type: string
              enum: [fatal, survived, earlier_run]
              description: The last two have the role `warning`. Of an error that was first survived and then fatal, the fatal occurrence is shown.
            ranks: {type: [string, 'null'], description: The global ranks that reported it., examples: ['0-332,334-511']}
            test: {type: [string, 'null'], description: The failed test. Each is a `cause` of its own.}
            kind: {type: string}
            role:
              type: string
              enum: [cause, wrapper, symptom, warning]
              description: A wrapper carries another error's text, and a symptom follows from another error.
            count: {type: integer, description: How often it was printed.}

    Frame:
      type: [object, 'null']
      required: [file, line, function]
      properties:
        file: {type: [string, 'null']}
        line: {type: [integer, 'null']}
        function: {type: [string, 'null']}

    Facts:
      type: object
      description: What the paste says about the error. A key is there only when it is known.
      properties:
        requested_bytes: {type: integer, format: int64, description: The size of the allocation that failed.}
        total_bytes: {type: integer, format: int64, description: The device's whole memory.}
        free_bytes: {type: integer, format: int64, description: Device memory that no process holds.}
        allocated_bytes: {type: integer, format: int64, description: Device memory in this process's live tensors.}
        reserved_bytes: {type: integer, format: int64, description: 'Device memory that PyTorch''s allocator holds, in use or not.'}
        unallocated_bytes: {type: integer, format: int64, description: Reserved memory that no tensor uses.}
        outside_pytorch_bytes: {type: integer, format: int64, description: 'Device memory held by other processes, other libraries and the CUDA context.'}
        memory_pressure: {type: string, description: 'Why the allocation failed: oversized_request, other_process, fragmentation or full.'}
        left_matrix: {type: array, items: {type: integer, format: int64}, description: The shape of a matrix product's first operand.}
        right_matrix: {type: array, items: {type: integer, format: int64}, description: The shape of a matrix product's second operand.}
        expected_shape: {type: array, items: {type: integer, format: int64}, description: 'The shape that the operation, or the model, wanted.'}
        actual_shape: {type: array, items: {type: integer, format: int64}, description: The shape that it was given.}
        input_shape: {type: array, items: {type: integer, format: int64}, description: 'The shape of a layer''s input, or of the prediction given to a loss.'}
        target_shape: {type: array, items: {type: integer, format: int64}, description: The shape of a loss's target.}
        weight_shape: {type: array, items: {type: integer, format: int64}, description: The shape of a layer's weight or kernel.}
        requested_shape: {type: array, items: {type: integer, format: int64}, description: The shape asked of a view or reshape; -1 is a size left open.}
        requested_elements: {type: integer, format: int64, description: The product of the fixed sizes in requested_shape.}
        elements: {type: integer, format: int64, description: How many elements the tensor has.}
        expected_size: {type: integer, format: int64, description: 'The size that one dimension should have had: features, channels, or the first tensor''s.'}
        actual_size: {type: integer, format: int64, description: The size that it had.}
        expected_dimensions: {type: integer, format: int64, description: How many dimensions the tensor should have had.}
        actual_dimensions: {type: integer, format: int64, description: How many it had.}
        dimension: {type: integer, format: int64, description: 'The dimension at fault, from 0, or from the end if negative.'}
        index: {type: integer, format: int64, description: The index or class label that is out of range.}
        size: {type: integer, format: int64, description: The size of what was indexed.}
        expected_dtype: {type: string, description: 'The dtype that was wanted, as the message spells it.'}
        actual_dtype: {type: string, description: 'The dtype that was given, as the message spells it.'}
        expected_device: {type: string, description: 'The device of the weights, or of the first tensor.'}
        actual_device: {type: string, description: 'The device of the tensor that differs, or that lacks the operator.'}
        operator: {type: string, description: 'The operator, kernel or function that failed.'}
        argument: {type: string, description: The name of the argument at fault.}
        missing_keys: {type: array, items: {type: string}, description: 'Keys that the model has and the checkpoint lacks: the first 16.'}
        unexpected_keys: {type: array, items: {type: string}, description: 'Keys that the checkpoint has and the model lacks: the first 16.'}
        key_prefix: {type: string, description: A prefix that only one side's keys have.}
        key_prefix_in: {type: string, description: 'The side that has it: checkpoint or model.'}
        parameter: {type: string, description: The name of the parameter at fault.}
        missing_module: {type: string, description: The module that was not found.}
        package: {type: string, description: 'The PyPI package that provides it, for well-known modules.'}
        module: {type: string, description: The module that lacks a name.}
        name: {type: string, description: 'The attribute, variable, key, class or setting that is missing or refused.'}
        object_type: {type: string, description: The Python type of the value at fault.}
        path: {type: string, description: The file or folder at fault.}
        library: {type: string, description: The native library at fault.}
        symbol: {type: string, description: 'The symbol, or symbol version, that a native library lacks.'}
        requirement: {type: string, description: The package requirement that could not be met.}
        gpu_index: {type: integer, format: int64, description: The GPU's number among those that the process sees.}
        gpu_count: {type: integer, format: int64, description: How many GPUs the process sees.}
        rank: {type: integer, format: int64, description: The rank of the process that failed.}
        collective: {type: string, description: The collective operation that timed out.}
        timeout_ms: {type: integer, format: int64, description: 'The timeout that ran out, in milliseconds.'}
        port: {type: integer, format: int64, description: The TCP port at fault.}
        cuda_error_code: {type: integer, format: int64, description: The CUDA runtime's number for the error.}
        library_status: {type: string, description: 'The status that cuDNN, cuBLAS, NCCL or another GPU library returned.'}
        xid: {type: integer, format: int64, description: The NVIDIA driver's Xid number.}
        http_status: {type: integer, format: int64, description: The HTTP status of a failed request.}
        errno: {type: integer, format: int64, description: The operating system's number for the error.}
        signal: {type: string, description: 'The signal that ended a process, such as SIGKILL.'}
        signal_number: {type: integer, format: int64, description: That signal's number.}
        exit_code: {type: integer, format: int64, description: 'A process''s exit code, as it was reported: negative for a signal in Python.'}
        sm: {type: integer, format: int64, description: 'The GPU''s architecture: 86 for sm_86.'}
        compute_capability: {type: string, description: 'The GPU''s compute capability, such as 8.6.'}
        driver_version: {type: integer, format: int64, description: 'The driver''s CUDA version as PyTorch reports it: 1000 × major + 10 × minor.'}
        driver_cuda_version: {type: string, description: 'The newest CUDA version that the driver supports, such as 11.4.'}
        cuda_version: {type: string, description: 'The CUDA version that PyTorch was built with, or that the message names.'}
        toolkit_version: {type: string, description: The CUDA version of the toolkit or the package that conflicts with PyTorch's.}
        torch_version: {type: string, description: PyTorch's version.}
        nccl_version: {type: string, description: NCCL's version.}
        opset: {type: integer, format: int64, description: The ONNX opset version.}
        python_version: {type: string, description: Python's major and minor version.}

    Index:
      type: object
      required: [threads, complete, examples]
      properties:
        threads: {type: integer}
        complete: {type: boolean, description: False while a first crawl runs.}
        examples: {type: boolean, description: 'There is no source yet, so the threads are the built-in examples.'}

    Thread:
      type: object
      required: [source, id, title, url, created_at, views, kind, duplicate_of, resolution, answer]
      properties:
        source: {type: string, description: The source's name.}
        id: {type: integer, format: int64, description: 'The forum''s own, or the issue''s number.'}
        title: {type: string}
        url: {type: [string, 'null'], description: Null for an example.}
        created_at: {type: [string, 'null'], format: date-time}
        views: {type: integer, format: int64}
        kind: {type: string, description: Of its main error; `none` if it shows no error.}
        duplicate_of:
          type: [integer, 'null']
          format: int64
          description: The issue of the same source that this one repeats. If that is resolved, its `resolution` and `answer` are given here.
        resolution:
          type: string
          enum: [accepted, confirmed, fixed, answered, unresolved]
          description: |
            `accepted`: the forum marks an answer. `confirmed`: the asker, or on GitHub other users, say that a fix worked. Only GitHub
            issues are `fixed` (the project's code was changed) or `answered` (a maintainer's undisputed remedy).
        answer:
          type: [object, 'null']
          description: Null when unresolved.
          required: [thread_id, change, url, post_number, author, excerpt, blocks, fixes]
          properties:
            url: {type: [string, 'null']}
            thread_id: {type: integer, format: int64, description: 'The thread that holds the post: this one, or for a duplicate the one that it repeats.'}
            post_number: {type: integer, description: 'For an issue that a change closed without a word, 1; `url` then leads to the change.'}
            change:
              type: [object, 'null']
              description: The change to the project that was the fix. Null unless the resolution is `fixed`.
              required: [url, version]
              properties:
                url: {type: [string, 'null'], description: 'The pull request or commit, if the thread names it.'}
                version: {type: [string, 'null'], description: 'The release that has the fix, if the thread names it.', examples: [2.4.1]}
            author: {type: [string, 'null']}
            excerpt: {type: string, description: 'The part that solves it, as plain text with its code and its links'' addresses kept.'}
            blocks: {type: array, items: {$ref: '#/components/schemas/Block'}, description: The excerpt in pieces.}
            fixes: {type: array, items: {type: string}, description: The ids that `/stats/fixes` counts.}

    Hit:
      allOf:
        - $ref: '#/components/schemas/Thread'
        - type: object
          required: [score, match, reasons]
          properties:
            score: {type: number, minimum: 0, maximum: 1, description: 'Orders the threads of one reply. For an error, it estimates the chance that the thread helps.'}
            match:
              type: string
              enum: [same_error, same_kind, related]
              description: '`same_error` is a promise that the thread is about this very error.'
            reasons: {type: array, items: {type: string}, description: For people; the wording may change.}
            features: {type: object, additionalProperties: {type: number}, description: 'Only with `explain`, and for an error. The names may change.'}

    WholeThread:
      allOf:
        - $ref: '#/components/schemas/Thread'
        - type: object
          required: [posts, errors, similar]
          properties:
            posts: {type: array, items: {$ref: '#/components/schemas/Post'}}
            errors:
              type: array
              description: The errors that it reports, the main one first.
              items:
                type: object
                required: [type, message, kind, fingerprint, post_number]
                properties:
                  type: {type: [string, 'null']}
                  message: {type: string}
                  kind: {type: string}
                  fingerprint: {type: string}
                  post_number: {type: [integer, 'null'], description: Null for the title.}
            similar: {type: array, items: {$ref: '#/components/schemas/Hit'}}

    Post:
      type: object
      required: [post_number, author, created_at, text, blocks]
      properties:
        post_number: {type: integer}
        author: {type: [string, 'null']}
        created_at: {type: [string, 'null'], format: date-time}
        text: {type: string, description: 'The author''s own words and code, without quoted posts.'}
        blocks:
          type: array
          description: The same text in pieces, so that code can be set apart.
          items: {$ref: '#/components/schemas/Block'}

    NoteContent:
      type: object
      required: [title, text]
      properties:
        title: {type: string, maxLength: 200}
        text: {type: string, maxLength: 16384, description: Markdown.}
        url: {type: [string, 'null'], description: An http or https address with more about it.}
        action:
          description: Replaces the catalogue's.
          oneOf:
            - $ref: '#/components/schemas/Action'
            - type: 'null'

    NoteMatch:
      type: object
      properties:
        traceback:
          type: [string, 'null']
          description: An example. The note applies when the cause is that very error. Only the cause is stored, with secrets masked.
        phrase:
          type: [string, 'null']
          maxLength: 200
          description: |
            The note applies when an error holds it, in any case, and a line that holds it is an error. `*` stands
            for any run within the line. It needs 8 characters besides any `*`.
        kind: {type: [string, 'null'], description: The note applies when the cause is of this kind.}

    NewNote:
      description: It has exactly one of `traceback`, `job`, `phrase` and `kind`.
      allOf:
        - $ref: '#/components/schemas/NoteContent'
        - $ref: '#/components/schemas/NoteMatch'
        - type: object
          properties:
            job: {type: [string, 'null'], description: A kept job's `id`. Its cause becomes the note's `traceback`.}

    AppliedNote:
      allOf:
        - $ref: '#/components/schemas/NoteContent'
        - type: object
          required: [id, blocks, url, action]
          properties:
            id: {type: string}
            blocks: {type: array, items: {$ref: '#/components/schemas/Block'}, description: The text in pieces.}

    Note:
      allOf:
        - $ref: '#/components/schemas/AppliedNote'
        - $ref: '#/components/schemas/NoteMatch'
        - type: object
          required: [traceback, phrase, kind, error_key, created_at, updated_at]
          properties:
            error_key: {type: [string, 'null'], description: Of `traceback` as it is stored.}
            created_at: {type: string, format: date-time}
            updated_at: {type: string, format: date-time}

    NotePage:
      type: object
      required: [notes, next]
      properties:
        notes: {type: array, items: {$ref: '#/components/schemas/Note'}}
        next: {type: [string, 'null'], description: Null on the last page.}

    JobOrigin:
      type: object
      required: [job_id, at, labels, reports]
      properties:
        job_id: {type: [string, 'null'], description: As it was sent.}
        at: {type: string, format: date-time, description: When its first report came.}
        labels: {type: object, additionalProperties: {type: string}, description: Of all its reports. A name keeps its first value.}
        reports: {type: integer, description: How many different reports it has had.}

    ListedJob:
      allOf:
        - $ref: '#/components/schemas/JobOrigin'
        - type: object
          description: The verdict is the one that its last report got.
          required: [id, kind, title, action, outcome, message, error_key, fingerprint, culprit]
          properties:
            id: {type: string}
            kind: {type: string}
            title: {type: string, description: The kind in words.}
            action: {$ref: '#/components/schemas/Action'}
            outcome: {type: string, enum: [failed, stopped, succeeded, unknown]}
            message: {type: [string, 'null'], description: The cause's type and the start of its message.}
            error_key: {type: [string, 'null']}
            fingerprint: {type: [string, 'null']}
            culprit:
              type: [object, 'null']
              required: [rank, host, gpu]
              properties:
                rank: {type: [integer, 'null']}
                host: {type: [string, 'null']}
                gpu: {type: [integer, 'null']}

    JobPage:
      type: object
      required: [jobs, next]
      properties:
        jobs: {type: array, items: {$ref: '#/components/schemas/ListedJob'}}
        next: {type: [string, 'null'], description: Null on the last page.}

    ErrorStats:
      type: object
      required: [truncated, trend_since, rows]
      properties:
        truncated: {type: boolean, description: '`limit` left rows out.'}
        trend_since: {type: string, format: date-time, description: The first day of each `trend`.}
        rows:
          type: array
          items:
            type: object
            required: [error_key, kind, message, jobs, first_seen, last_seen, has_note, has_precedent, last_job, trend]
            properties:
              error_key: {type: string}
              kind: {type: string}
              message: {type: [string, 'null'], description: The newest job's.}
              jobs: {type: integer}
              first_seen: {type: string, format: date-time, description: 'Among all kept jobs, whatever the filters.'}
              last_seen: {type: string, format: date-time}
              has_note: {type: boolean, description: One of today's notes applies to this error.}
              has_precedent: {type: boolean, description: A solved thread is about this very error.}
              last_job: {type: string, description: The newest job's `id`.}
              trend:
                type: array
                description: The jobs on each of the 14 days, in UTC, up to `until` or today. In CSV, spaces part them.
                items: {type: integer}

    HostStats:
      type: object
      required: [truncated, rows]
      properties:
        truncated: {type: boolean, description: '`limit` left rows out.'}
        rows:
          type: array
          items:
            type: object
            required: [host, jobs, check_node, last_seen, kinds]
            properties:
              host: {type: string}
              jobs: {type: integer}
              check_node: {type: integer, description: How many of them had that action.}
              last_seen: {type: string, format: date-time}
              kinds: {type: array, items: {type: string}, description: 'The commonest first. In CSV, spaces part them.'}

    LabelStats:
      type: object
      required: [max_names, max_values, refused, rows]
      properties:
        max_names: {type: integer}
        max_values: {type: integer, description: Of one name.}
        refused:
          type: array
          description: Names that came after `max_names` were in use. The counts leave them out, and kept jobs have them.
          items: {type: string}
        rows:
          type: array
          items:
            type: object
            required: [name, values, last_used, state]
            properties:
              name: {type: string}
              values: {type: integer}
              last_used: {type: string, format: date-time, description: The start of that day.}
              state: {type: string, enum: [counted, full], description: 'Once it is full, further values count as `(other)`.'}

    Block:
      type: object
      required: [type, text]
      properties:
        type:
          type: string
          enum: [text, code, quote, link]
          description: A `link` stands for an image or a link's preview, and its `text` is the address.
        text:
          type: string
          description: A list's item starts with its number, and a link's words are followed by its address in brackets.
          examples: ['1. Apply this patch (https://example.org/patch).']
        spans:
          type: array
          description: Only where the block has links. The same text in order, with each address in `url` and not in brackets.
          examples: [[{text: '1. Apply '}, {text: this patch, url: 'https://example.org/patch'}, {text: .}]]
          items:
            type: object
            required: [text]
            properties:
              text: {type: string}
              url: {type: string, description: Always http or https.}

    Kind:
      type: object
      required: [kind, family, title, action, cuda, symptom, advice, examples]
      properties:
        kind: {type: string}
        family: {type: string}
        title: {type: string}
        action: {$ref: '#/components/schemas/Action'}
        cuda: {type: boolean, description: It is a GPU matter.}
        symptom: {type: boolean, description: 'It says that something failed, but not what.'}
        advice: {type: array, items: {type: string}}
        examples: {type: array, items: {type: string}, description: "Messages of this kind, in the libraries' own words."}

    CountedKind:
      allOf:
        - $ref: '#/components/schemas/Kind'
        - type: object
          required: [thread_count, resolved_count]
          properties:
            thread_count: {type: integer}
            resolved_count: {type: integer}

    WholeKind:
      allOf:
        - $ref: '#/components/schemas/Kind'
        - type: object
          required: [stats, fixes, threads]
          properties:
            stats: {$ref: '#/components/schemas/Figures'}
            fixes: {type: array, items: {$ref: '#/components/schemas/FixCount'}}
            threads: {type: array, items: {$ref: '#/components/schemas/Thread'}, description: The ten most helpful.}

    Figures:
      type: object
      required: [threads, accepted, confirmed, fixed, answered, resolution_rate, timed_threads, median_hours_to_answer,
                 p90_hours_to_answer]
      properties:
        threads: {type: integer}
        accepted: {type: integer}
        confirmed: {type: integer}
        fixed: {type: integer}
        answered: {type: integer}
        resolution_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: (accepted + confirmed + fixed + answered) / threads. Null without threads.
        timed_threads:
          type: integer
          description: Solved threads whose solving post is dated after the question. Equal dates mean unknown.
        median_hours_to_answer: {type: [number, 'null'], description: Over the timed threads. Null without any.}
        p90_hours_to_answer: {type: [number, 'null'], description: Interpolated between the two nearest threads.}

    StatsRow:
      allOf:
        - type: object
          description: Each of these is there when the rows are grouped by it.
          properties:
            time: {type: [string, 'null'], format: date-time, description: The period's start. Null for threads without a date.}
            kind: {type: string}
            family: {type: string}
            source: {type: string}
        - $ref: '#/components/schemas/Figures'

    Fix:
      type: object
      required: [fix, title, count, share]
      properties:
        fix: {type: string}
        title: {type: string}
        count: {type: integer, description: The threads that it solved.}
        share: {type: number, description: 'Of the kind''s solved threads, 0 to 1.'}

    FixCount:
      allOf:
        - $ref: '#/components/schemas/Fix'
        - type: object
          required: [examples]
          properties:
            examples:
              type: array
              items:
                type: object
                required: [source, id, title, url]
                properties:
                  source: {type: string}
                  id: {type: integer, format: int64}
                  title: {type: string}
                  url: {type: [string, 'null'], description: The answer's.}

    KindFixes:
      type: object
      required: [kind, resolved, with_fix, fixes]
      properties:
        kind: {type: string}
        resolved: {type: integer}
        with_fix: {type: integer}
        fixes: {type: array, items: {$ref: '#/components/schemas/FixCount'}, description: The commonest first.}

    FixRow:
      allOf:
        - $ref: '#/components/schemas/Fix'
        - type: object
          required: [kind, example_title, example_url]
          properties:
            kind: {type: string}
            example_title: {type: [string, 'null']}
            example_url: {type: [string, 'null']}

    FailureRow:
      type: object
      description: |
        A value is null where the calls had none, and `(other)` once there were too many distinct ones
        to keep apart.
      required: [count, without_precedent]
      properties:
        time: {type: string, format: date-time}
        kind: {type: string}
        fingerprint: {type: [string, 'null']}
        count: {type: integer}
        without_precedent: {type: integer, description: Calls for which no solved thread of any source had the same error or symptom.}
      patternProperties:
        '^label\.': {type: [string, 'null']}

    Source:
      type: object
      required: [name, url, type, state, stale, waiting_until, complete, threads, resolved, queued, eta_seconds, last_sync_at, last_error]
      properties:
        name: {type: string}
        url: {type: string}
        type: {type: string, enum: [discourse, github]}
        stale: {type: boolean, description: 'No process is keeping this mirror current, and its last sync ended over two days ago.'}
        waiting_until: {type: [string, 'null'], format: date-time, description: 'The end of the pause that the source''s rate limit asks for. Null unless there is one now.'}
        state:
          type: string
          enum: [imported, crawling, paused, syncing, idle, failing]
          description: |
            `imported`: never crawled. `crawling`: in its first crawl. `paused`: topics are still to
            come, and no process is fetching them. `syncing`: fetching changes. `idle`: whole, as of
            `last_sync_at`. `failing`: the last pass failed, and `last_error` says why.
        complete: {type: boolean, description: False until the first crawl is done.}
        threads: {type: integer}
        resolved: {type: integer}
        queued: {type: integer, description: Topics still to fetch.}
        eta_seconds: {type: [integer, 'null'], description: To fetch them. Null if unknown.}
        last_sync_at: {type: [string, 'null'], format: date-time, description: The end of the last pass that left nothing undone.}
        last_error: {type: [string, 'null']}

    Problem:
      type: object
      description: |
        RFC 9457. Only a URL or headers over 32 KiB (414, 431), and a request that is not HTTP, get the
        HTTP library's own reply instead.
      required: [status, title, detail, code]
      properties:
        status: {type: integer}
        title: {type: string, description: The status in words.}
        detail: {type: string, description: 'The cause and the remedy, for a person.'}
        request_id: {type: string}
        code:
          type: string
          description: |
            | code | status | when |
            |---|---|---|
            | `empty_paste` | 400 | There is no text, and no `exit_code` |
            | `invalid_option` | 400 | An option's value is of the wrong type, or out of range |
            | `invalid_json` | 400 | The body is not JSON, or not the object that the route takes |
            | `invalid_body` | 400 | The multipart data, or the only archive, is damaged, cut short, encrypted or nested too deep |
            | `unauthorized` | 401 | The key is missing or wrong |
            | `invalid_signature` | 401 | A webhook's signature is missing or wrong |
            | `forbidden` | 403 | The key is no editor's, or a page of a foreign origin tried to change something |
            | `not_found` | 404 | There is no such route, thread, kind, job or note |
            | `method_not_allowed` | 405 | The route takes another method |
            | `too_large` | 413 | The body, the batch or its reply is over a limit |
            | `unsupported_encoding` | 415 | The Content-Encoding is not gzip |
            | `not_a_log` | 415 | All that was sent is no text: an image, a PDF or a checkpoint, say |
            | `internal_error` | 500 | The database refused a query; the log says why |
            | `overloaded` | 503 | Too many large or slow requests are under way |
            | `not_ready` | 503 | The index is loading, or the service is shutting down |
            | `database_unavailable` | 503 | The route needs the database, which cannot be reached |
          enum: [empty_paste, invalid_option, invalid_json, invalid_body, unauthorized, invalid_signature, forbidden,
                 not_found, method_not_allowed, too_large, unsupported_encoding, not_a_log, internal_error, overloaded,
                 not_ready, database_unavailable]
