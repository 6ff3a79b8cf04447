search_needs = [thread]
search_sources = files(
  'index/facets.c',
  'index/index.c',
  'index/records.c',
  'index/segment.c',
  'index/view.c',
  'index/writer.c',
  'rank/accumulator.c',
  'rank/alignment.c',
  'rank/candidates.c',
  'rank/features.c',
  'rank/hits.c',
  'rank/query.c',
  'rank/rank_error.c',
  'rank/rank_words.c',
  'rank/scorer.c',
  'rank/search.c',
  'rank/similarity.c',
  'rank/word_query.c',
)
search = declare_dependency(
  link_with: static_library('search', search_sources, dependencies: search_needs),
  dependencies: search_needs,
)
