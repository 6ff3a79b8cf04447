unit_tests += {'http': ['route']}
