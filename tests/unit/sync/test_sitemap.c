/* Sitemaps and their indexes. */
#include "unit.h"

#include "sync/discourse/sitemap.h"

TEST(topics_are_read_from_their_urls)
{
    Arena arena = {0};
    Sitemap sitemap;
    require(sitemap_parse(&arena,
                          S("<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>"
                            "<url><loc>https://a.example/t/slug/12</loc></url>"
                            "<url><loc> https://a.example/forum/t/2024/13?page=2 </loc></url>"
                            "<url><loc><![CDATA[https://a.example/t/14]]></loc></url>"
                            "<url><loc>https://a.example/c/vision/5</loc></url>"
                            "<url><loc>https://a.example/t/x/99999999999999999999</loc></url>"
                            "<url><lastmod>/t/slug/15</lastmod></url></urlset>"),
                          &sitemap));
    assert_int_equal(sitemap.topic_count, 3);
    assert_memory_equal(sitemap.topic_ids, ((int64_t[]){12, 13, 14}), 3 * sizeof(int64_t));
    assert_int_equal(sitemap.part_count, 0);
    arena_free(&arena);
}

TEST(an_index_gives_file_names_and_never_hosts)
{
    Arena arena = {0};
    Sitemap sitemap;
    require(sitemap_parse(&arena,
                          S("<sitemapindex><sitemap><loc>https://b.example/x/sitemap_1.xml</loc>"
                            "</sitemap><sitemap><loc>https://b.example/admin</loc></sitemap>"
                            "</sitemapindex>"),
                          &sitemap));
    assert_int_equal(sitemap.part_count, 1);
    assert_str(sitemap.parts[0], "sitemap_1.xml");
    arena_free(&arena);
}

TEST(anything_else_is_refused)
{
    static const char *const texts[] = {"", "{}", "<html></html>", "<urlset><url><loc>/t/1</loc>"};
    Arena arena = {0};
    Sitemap sitemap;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(sitemap_parse(&arena, str_from(texts[i]), &sitemap));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(topics_are_read_from_their_urls),
        cmocka_unit_test(an_index_gives_file_names_and_never_hosts),
        cmocka_unit_test(anything_else_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
