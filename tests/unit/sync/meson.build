unit_tests += {'sync': ['robots', 'sitemap', 'source_config', 'topic_json', 'topic_list']}
