unit_tests += {'catalogue': ['classify', 'examples', 'explain', 'prefilter']}
test(
  'generator',
  python,
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', files('test_generator.py')],
  suite: 'catalogue',
  timeout: 300,
)
