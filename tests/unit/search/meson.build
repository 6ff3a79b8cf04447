unit_tests += {'search': ['index', 'chance', 'rank_error', 'rank_words']}
