# Each folder lists its tests by name: 'text' is FOLDER/test_text.c. They link with one layer alone.
layers = {
  'base': base,
  'catalogue': trace,
  'trace': trace,
  'flight': trace,
  'thread': thread,
  'derived': thread,
  'search': search,
  'jobs': jobs,
  'notes': notes,
  'store': ingest,
  'sync': sync,
  'ingest': ingest,
  'http': http,
}
cmocka = declare_dependency(dependencies: dependency('cmocka'), include_directories: '.')

unit_tests = {}
foreach folder, layer : layers
  subdir(folder)
  foreach name : unit_tests[folder]
    program = executable(
      '@0@_@1@'.format(folder, name),
      folder / 'test_@0@.c'.format(name),
      dependencies: [layer, cmocka],
    )
    test(name, program, suite: folder, workdir: meson.current_source_dir() / folder, timeout: 300)
  endforeach
endforeach

# Every header in one unit: a name that is defined twice does not compile.
all_headers = custom_target(
  output: 'all_headers.c',
  command: ['find', meson.project_source_root() / 'lib', meson.project_source_root() / 'handlers',
            meson.project_source_root() / 'server', '-name', '*.h', '-printf', '#include "%p"\n'],
  capture: true,
  build_always_stale: true,
)
static_library('all_headers', all_headers, dependencies: handlers)
