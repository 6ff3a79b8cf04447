unit_tests += {'flight': ['analysis', 'files', 'pickle']}
