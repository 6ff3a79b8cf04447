follower_needs = [ingest, search]
follower_sources = files('follower.c', 'job_watch.c', 'note_follower.c')
follower = declare_dependency(
  link_with: static_library('follower', follower_sources, dependencies: follower_needs),
  dependencies: follower_needs,
)
