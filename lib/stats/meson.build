stats_needs = [search]
stats_sources = files(
  'filter.c',
  'fix_counts.c',
  'listing.c',
  'thread_counts.c',
)
stats = declare_dependency(
  link_with: static_library('stats', stats_sources, dependencies: stats_needs),
  dependencies: stats_needs,
)
