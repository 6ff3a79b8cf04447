unit_tests += {
  'trace': ['disguises', 'fingerprint', 'job_properties', 'jobs', 'literals', 'pastes', 'properties', 'verdicts'],
}
