sync_needs = [store, libraries['libcurl'], libraries['libcrypto'], libraries['libxml-2.0']]
sync_sources = files(
  'client.c',
  'counters.c',
  'crawler.c',
  'discourse/categories.c',
  'discourse/discover.c',
  'discourse/download.c',
  'discourse/sitemap.c',
  'discourse/sweep.c',
  'discourse/topic_json.c',
  'discourse/topic_list.c',
  'discourse/webhook.c',
  'drain.c',
  'fetch.c',
  'pacer.c',
  'pass.c',
  'robots.c',
  'source_config.c',
  'sync.c',
  'transport.c',
)
sync = declare_dependency(
  link_with: static_library('sync', sync_sources, dependencies: sync_needs),
  dependencies: sync_needs,
)
