unit_tests += {'trace': ['disguises', 'fingerprint', 'job_properties', 'jobs', 'pastes', 'properties', 'verdicts']}
