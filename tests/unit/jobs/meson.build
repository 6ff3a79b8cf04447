unit_tests += {'jobs': ['excerpt']}
