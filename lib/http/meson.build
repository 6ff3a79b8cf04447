http_needs = [base, libraries['libmicrohttpd'], libraries['libcrypto']]
http_sources = files(
  'access.c',
  'body.c',
  'exchange.c',
  'inbox.c',
  'listener.c',
  'memory.c',
  'multipart.c',
  'params.c',
  'problem.c',
  'route.c',
  'server.c',
  'transfer.c',
  'watchdog.c',
  'work.c',
  'workers.c',
)
http = declare_dependency(
  link_with: static_library('http', http_sources, dependencies: http_needs),
  dependencies: http_needs,
)
