trace_sources += files(
  'analysis.c',
  'collectives.c',
  'dumps.c',
  'dumps_json.c',
  'evidence.c',
  'pickle.c',
  'rank_dump.c',
  'waits.c',
)
