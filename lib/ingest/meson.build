ingest_needs = [sync]
ingest_sources = files(
  'destinations.c',
  'import.c',
  'pipeline.c',
  'record.c',
  'rederive.c',
  'splitter.c',
  'topic_stream.c',
)
ingest = declare_dependency(
  link_with: static_library('ingest', ingest_sources, dependencies: ingest_needs),
  dependencies: ingest_needs,
)
