#include "thread/solution/change.h"

#include "base/utf8.h"
#include "thread/solution/cues.h"
#include "thread/solution/issue_phrases.h"
#include "thread/solution/sentences.h"

#define TITLE_MAX_BYTES 300
#define SHORT_HASH_BYTES 7

STATIC_REGEX change_address = {"^https?://[^/]+/[^/]+/[^/]+/(pull|commit)/(\\w+)"};
STATIC_REGEX mention = {"(?:([\\w.-]+/[\\w.-]+)|(?<![\\w/]))#(\\d+)\\b"
                        "|(?<![\\w/.+-])((?=[a-f]*\\d)(?=\\d*[a-f])[0-9a-f]{7,40})\\b"};

/* The sentence in which the post says that the code was fixed; or empty. */
static Str fix_claim(const PostText *text)
{
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);) {
        Str folded = sentence_fold(sentence, &room);
        Match match;
        if (!regex_find(&fixed_phrases, folded, &match))
            continue;
        size_t start = (size_t)(match.groups[0].ptr - folded.ptr);
        Str after = str_skip(folded, start + match.groups[0].len);
        bool is_asked = str_ends_with(folded, S("?")) && !str_contains(after, S(",")) &&
                        !str_contains(after, S(" - "));
        bool is_promised = str_contains(match.groups[0], S("should")) &&
                           regex_find(&postponed_phrases, after, NULL);
        if (!is_asked && !is_promised &&
            !regex_find(&unfixed_phrases, str_take(folded, start), NULL) &&
            !regex_find(&unfixed_phrases, match.groups[0], NULL))
            return sentence;
    }
    return S("");
}

/* Does it name a pull request, a commit, a branch or a release? */
static bool is_specific(Str claim)
{
    STATIC_REGEX place = {"(?i)/(?:pull|commit)/|\\b(?:master|main|nightly|trunk|release|pushed"
                          "|merged|latest)\\b|\\d\\.\\d"};
    return regex_find(&mention, claim, NULL) || regex_find(&place, claim, NULL);
}

static bool names_closing_change(const Issue *issue, const PostText *text)
{
    Match change, found;
    if (!regex_find(&change_address, issue->change_url, &change))
        return false;
    Str id = change.groups[2];
    for (size_t at = 0; regex_find_from(&mention, text->text, at, &found);) {
        if (str_equal(found.groups[2], id) ||
            (found.groups[3].len && str_starts_with(id, found.groups[3])))
            return true;
        at = (size_t)(found.groups[0].ptr - text->text.ptr) + found.groups[0].len;
    }
    return str_contains(text->text, issue->change_url);
}

/* "The fix is merged, but it does not work for me." */
static bool is_taken_back(const PostText *text, Str claim)
{
    bool is_after = false;
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);) {
        is_after |= sentence.ptr == claim.ptr;
        Cues cues = is_after ? cues_of_sentence(sentence, CUE_CONTRAST | CUE_PERSISTS) : 0;
        if (cues == (CUE_CONTRAST | CUE_PERSISTS) &&
            !regex_find(&conditional_phrases, sentence_fold(sentence, &room), NULL))
            return true;
    }
    return false;
}

/* An asker's "it is fixed" is a confirmation, unless it says where. */
static bool is_notice(const Discussion *discussion, const PostText *text)
{
    Str claim = fix_claim(text);
    if (!claim.len || is_taken_back(text, claim))
        return false;
    const Issue *issue = &discussion->topic->issue;
    AuthorRole role = text->post->role;
    if (issue->state == ISSUE_OPEN || issue->state == ISSUE_NOT_PLANNED)
        return role == AUTHOR_MAINTAINER && is_specific(claim);
    if (text->is_by_asker && role != AUTHOR_MAINTAINER)
        return regex_find(&mention, claim, NULL) || str_contains(claim, S("/pull/"));
    return is_specific(claim) || (!text->is_by_asker && role != AUTHOR_VISITOR);
}

const PostText *find_fix_notice(const Discussion *discussion)
{
    const Issue *issue = &discussion->topic->issue;
    const PostText *texts = discussion->texts;
    size_t best = 0;
    for (size_t i = 1; i < discussion->count; i++) {
        if (!is_notice(discussion, &texts[i]))
            continue;
        bool is_vaguer =
            best && is_specific(fix_claim(&texts[best])) && !is_specific(fix_claim(&texts[i]));
        if (names_closing_change(issue, &texts[i]) ||
            (!is_vaguer && !is_disputed(discussion, &texts[i])))
            best = i;
    }
    for (size_t i = discussion->count; !best && i-- > 1;)
        if (names_closing_change(issue, &texts[i]) &&
            !cues_of_post(&texts[i], CUE_ASKS | CUE_PERSISTS).all)
            best = i;
    return best ? &texts[best] : NULL;
}

/* An issue's number leads to the pull request of that number, too. */
static Str address_in(Arena *arena, const Topic *topic, const PostText *notice, Str claim)
{
    STATIC_REGEX home = {"^(https?://[^/]+)/([^/]+/[^/]+)/issues/"};
    for (const Block *block = notice->blocks; block < notice->blocks + notice->block_count; block++)
        for (size_t i = 0; block->kind == BLOCK_PROSE && i < block->link_count; i++)
            if (regex_find(&change_address, block->links[i].url, NULL))
                return block->links[i].url;
    Match site, found;
    if (!regex_find(&home, topic->url, &site) || !regex_find(&mention, claim, &found))
        return S("");
    Str repository = found.groups[1].len ? found.groups[1] : site.groups[2];
    Str id = found.groups[2].len ? found.groups[2] : found.groups[3];
    return arena_printf(arena, STR_FMT "/" STR_FMT "/%s/" STR_FMT, STR_ARG(site.groups[1]),
                        STR_ARG(repository), found.groups[2].len ? "pull" : "commit", STR_ARG(id));
}

/* Only from a sentence about the fix: most versions in a thread are those that have the error. */
static Str release_in(Arena *arena, const PostText *text)
{
    STATIC_REGEX about_fix =
                     {"\\b(?:fix|resolved|solved|addressed|patch|released?\\b|shipped|landed"
                      "|included|available|implemented|commit)"},
                 about_error = {"\\b(?:not|isnt|wasnt|still|same|introduced|broken?|regress)"};
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);) {
        Str folded = sentence_fold(sentence, &room);
        Match match;
        if (regex_find(&release_phrases, folded, &match) && !str_ends_with(folded, S("?"))) {
            Str said = str_take(folded, (size_t)(match.groups[1].ptr - folded.ptr));
            if (regex_find(&about_fix, folded, NULL) && !regex_find(&about_error, said, NULL))
                return arena_str(arena, match.groups[1]);
        }
    }
    return S("");
}

FixingChange change_of(Arena *arena, const Discussion *discussion, const PostText *notice)
{
    const Topic *topic = discussion->topic;
    FixingChange change = {topic->issue.change_url};
    for (const PostText *text = notice; !change.url.len && text && text > discussion->texts; text--)
        if (text == notice || (is_notice(discussion, text) && !is_disputed(discussion, text)))
            change.url = address_in(arena, topic, text, fix_claim(text));
    for (size_t i = 1; !change.version.len && i < discussion->count; i++) {
        const PostText *text = &discussion->texts[i];
        if (notice ? text >= notice : text->post->created_at >= topic->issue.closed_at)
            change.version = release_in(arena, text);
    }
    return change;
}

RichText change_excerpt(Arena *arena, const Issue *issue, FixingChange change)
{
    Match match;
    Str name = S("a change");
    if (regex_find(&change_address, change.url, &match))
        name = str_equal(match.groups[1], S("pull"))
                   ? arena_printf(arena, "pull request #" STR_FMT, STR_ARG(match.groups[2]))
                   : arena_printf(arena, "commit " STR_FMT,
                                  STR_ARG(str_take(match.groups[2], SHORT_HASH_BYTES)));
    Str title = utf8_truncate(issue->change_title, TITLE_MAX_BYTES), opening = S("Fixed by ");
    Block block = {BLOCK_PROSE, arena_printf(arena, "%s%s%s" STR_FMT, opening.ptr, name.ptr,
                                             title.len ? ": " : ".", STR_ARG(title))};
    block_set_links(arena, &block, &(Link){{block.text.ptr + opening.len, name.len}, change.url},
                    1);
    Block blocks[] = {block,
                      {BLOCK_PROSE, arena_printf(arena, "The fix is in version " STR_FMT ".",
                                                 STR_ARG(change.version))}};
    return rich_text_of(arena, blocks, change.version.len ? 2 : 1);
}
