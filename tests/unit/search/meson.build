unit_tests += {'search': ['index', 'postings', 'chance', 'rank_error', 'rank_words']}
