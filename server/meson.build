reference_files = custom_target(
  input: '../openapi.yaml',
  output: 'reference_files.c',
  command: embed,
)

server_sources = [page_files, reference_files] + files(
  'command.c',
  'commands/classify.c',
  'commands/export.c',
  'commands/health.c',
  'commands/import.c',
  'commands/serve.c',
  'commands/sources.c',
  'commands/sync.c',
  'help.c',
  'input.c',
  'main.c',
  'progress.c',
  'remote.c',
  'routes.c',
  'settings.c',
  'settings_table.c',
  'upload.c',
)
