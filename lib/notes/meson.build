notes_needs = [jobs, thread]
notes_sources = files(
  'note.c',
  'note_set.c',
  'phrase_finds.c',
  'phrase_set.c',
  'stored_cause.c',
)
notes = declare_dependency(
  link_with: static_library('notes', notes_sources, dependencies: notes_needs),
  dependencies: notes_needs,
)
