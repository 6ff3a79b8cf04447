unit_tests += {'base': ['containers', 'json', 'secrets', 'text', 'time']}
