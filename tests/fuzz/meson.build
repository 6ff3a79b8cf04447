# With -Dfuzz=true and clang these are libFuzzer programs. Otherwise they are tests that replay the seeds.
fuzzer = get_option('fuzz') ? ['-fsanitize=fuzzer'] : []
foreach name : [
  'cooked', 'dump', 'github', 'job', 'markdown', 'notes', 'options', 'paste', 'robots', 'secrets', 'sources', 'stored',
  'topics', 'upload',
]
  program = executable(
    name,
    [name + '.c', 'entry.c'] + (get_option('fuzz') ? [] : ['replay.c']),
    dependencies: handlers,
    link_args: fuzzer,
  )
  seeds = meson.current_source_dir() / 'seeds' / name / '*'
  test(name, program, args: seeds, suite: 'replay', timeout: 300)
endforeach
