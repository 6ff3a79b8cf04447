unit_tests += {'thread': ['examples', 'excerpt', 'issue', 'markdown', 'post_text', 'resolution']}
