unit_tests += {'ingest': ['topic_stream']}
