archive_needs = [trace, libraries['libarchive']]
archive_sources = files('content.c', 'folder.c', 'libarchive.c', 'unpack.c')
archive = declare_dependency(
  link_with: static_library('archives', archive_sources, dependencies: archive_needs),
  dependencies: archive_needs,
)
