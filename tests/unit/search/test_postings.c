/* That a list of postings comes back as it was packed. */
#include "unit.h"

#include "search/index/postings.h"

TEST(gaps_of_every_length_come_back)
{
    /* The gaps lie on both sides of each length's limit, and the last posting is the highest. */
    const uint32_t gaps[] = {0, 63, 64, (1 << 14) - 1, 1 << 14, (1 << 22) - 1, 1 << 22, 1};
    Posting postings[COUNT_OF(gaps) + 1];
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        postings[i] = (i ? postings[i - 1] : 0) + gaps[i];
    postings[COUNT_OF(gaps)] = posting_of(PLACE_MASK, 0);

    char packed[sizeof postings];
    size_t size = postings_pack(packed, postings, COUNT_OF(postings));
    assert_int_equal(size, 1 + 1 + 2 + 2 + 3 + 3 + 4 + 1 + 4);
    PostingReader reader = {packed, COUNT_OF(postings)};
    for (size_t i = 0; reader.left; i++)
        assert_int_equal(posting_read(&reader), postings[i]);
    assert_ptr_equal(reader.next, packed + size);
}

TEST(the_highest_impact_sorts_first_and_then_the_lowest_place)
{
    assert_true(posting_of(PLACE_MASK, 200) < posting_of(0, 199));
    assert_true(posting_of(7, 200) < posting_of(8, 200));
    assert_int_equal(posting_place(posting_of(PLACE_MASK, 1)), PLACE_MASK);
    assert_int_equal(posting_impact(posting_of(PLACE_MASK, 1)), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_of_every_length_come_back),
        cmocka_unit_test(the_highest_impact_sorts_first_and_then_the_lowest_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
