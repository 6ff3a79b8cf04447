thread_needs = [trace, libraries['libxml-2.0'], cc.find_library('stemmer')]
thread_sources = files(
  'derived/blocks.c',
  'derived/encoding.c',
  'derived/links.c',
  'derived/occurrences.c',
  'derived/signature.c',
  'derived/stem.c',
  'derived/terms.c',
  'derived/thread.c',
  'derived/words.c',
  'examples.c',
  'markup/block.c',
  'markup/cooked.c',
  'markup/emphasis.c',
  'markup/raw.c',
  'markup/rich_text.c',
  'post_text.c',
  'resolution.c',
  'solution/confirmation.c',
  'solution/credit.c',
  'solution/cues.c',
  'solution/excerpt.c',
  'solution/passages.c',
  'solution/phrases.c',
  'solution/sentences.c',
)
subdir('examples')
thread = declare_dependency(
  link_with: static_library('thread', thread_sources, dependencies: thread_needs),
  dependencies: thread_needs,
)
