trace_needs = [base, libraries['libcrypto']]
trace_sources = files(
  'analyser.c',
  'cause/cause.c',
  'cause/chains.c',
  'identity/error_key.c',
  'identity/fingerprint.c',
  'identity/headline.c',
  'identity/mask.c',
  'input/fold.c',
  'input/layout.c',
  'input/lines.c',
  'input/prefix.c',
  'input/unpack.c',
  'parse/assembler.c',
  'parse/context.c',
  'parse/error_set.c',
  'parse/exceptions.c',
  'parse/frames.c',
  'parse/grammar.c',
  'parse/labels.c',
  'parse/line_state.c',
  'parse/markers.c',
  'parse/message.c',
  'parse/parser.c',
  'parse/tool_errors.c',
  'phrase.c',
)
subdir('catalogue')
subdir('flight')
trace = declare_dependency(
  link_with: static_library('trace', trace_sources, dependencies: trace_needs),
  dependencies: trace_needs,
)
