jobs_needs = [trace]
jobs_sources = files(
  'excerpt.c',
  'excerpter.c',
  'job_content.c',
)
jobs = declare_dependency(
  link_with: static_library('jobs', jobs_sources, dependencies: jobs_needs),
  dependencies: jobs_needs,
)
