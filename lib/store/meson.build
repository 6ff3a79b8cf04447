store_needs = [thread, dependency('libpq')]
migration_files = files(
  '../../migrations/001_topics.sql',
  '../../migrations/002_crawl.sql',
  '../../migrations/003_failures.sql',
  '../../migrations/004_github.sql',
)
store_sources = files(
  'cluster/cluster.c',
  'cluster/data_folder.c',
  'cluster/process.c',
  'crawl/crawl.c',
  'crawl/queue.c',
  'crawl/status.c',
  'db/connection.c',
  'db/database_url.c',
  'db/db.c',
  'db/migrate.c',
  'db/pool.c',
  'db/table.c',
  'db/values.c',
  'failures/failure_batch.c',
  'failures/failure_rows.c',
  'failures/failures.c',
  'store.c',
  'topics/analysers.c',
  'topics/changes.c',
  'topics/feed.c',
  'topics/source_address.c',
  'topics/sources.c',
  'topics/topic_rows.c',
  'topics/topics_read.c',
  'topics/topics_write.c',
)
store_sources += custom_target(input: migration_files, output: 'migrations.c', command: embed)
store = declare_dependency(
  link_with: static_library('store', store_sources, dependencies: store_needs),
  dependencies: store_needs,
)
