unit_tests += {'derived': ['encoding', 'links', 'occurrences', 'version']}
