# The depfile names kinds and every file in it, so a new file needs no line here. The examples
# have an object of their own, which only the tests link.
trace_sources += custom_target(
  'catalogue',
  input: 'generator/generate.py',
  output: ['catalogue_tables.c', 'catalogue_examples.c'],
  depfile: 'catalogue.d',
  depend_files: files(
    'catalogue.h',
    'generator/model.py',
    'generator/pattern.py',
    'generator/table.py',
  ),
  command: [python, '-B', '@INPUT@', meson.current_source_dir() / 'kinds', '@OUTPUT@', '@DEPFILE@'],
)
trace_sources += files(
  'advice.c',
  'asides.c',
  'catalogue.c',
  'circumstances.c',
  'classify.c',
  'facts.c',
  'fixes.c',
  'infer.c',
  'prefilter.c',
  'rule.c',
  'spot.c',
)
