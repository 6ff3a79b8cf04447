handlers_needs = [declare_dependency(include_directories: '..'), http, follower, stats, sync]
handlers_sources = files(
  'render/json.c',
  'render/rows.c',
  'render/text.c',
  'request/classify_options.c',
  'request/filters.c',
  'request/form.c',
  'request/labels.c',
  'request/paste.c',
  'result.c',
  'routes/batch.c',
  'routes/classify.c',
  'routes/failures.c',
  'routes/health.c',
  'routes/kinds.c',
  'routes/metrics.c',
  'routes/page.c',
  'routes/search.c',
  'routes/sources.c',
  'routes/stats.c',
  'routes/threads.c',
  'routes/webhook.c',
  'service.c',
)
handlers = declare_dependency(
  link_with: static_library('handlers', handlers_sources, dependencies: handlers_needs),
  dependencies: handlers_needs,
)
