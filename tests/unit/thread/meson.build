unit_tests += {'thread': ['examples', 'excerpt', 'post_text', 'resolution']}
