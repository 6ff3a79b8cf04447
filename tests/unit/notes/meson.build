unit_tests += {'notes': ['phrase_set']}
