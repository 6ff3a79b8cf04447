#include "trace/cause/chains.h"

/* An exception caught this close to where it was raised was waited for. */
#define EXPECTED_DEPTH 3

typedef enum { SAYS_NOTHING, SAYS_LITTLE, SAYS_MUCH } Specificity;

/* Python's everyday mistakes say less than a kind of PyTorch's, and `other` says nothing. */
static Specificity specificity(const ErrorEntry *entry)
{
    if (has_trait(entry, TRAIT_UNRECOGNISED) || entry->error.kind->is_symptom)
        return SAYS_NOTHING;
    return has_trait(entry, TRAIT_EVERYDAY) ? SAYS_LITTLE : SAYS_MUCH;
}

bool is_control_flow(const ErrorEntry *entry)
{
    return HAS_TYPE(entry, "Empty", "Full", "StopIteration", "StopAsyncIteration", "CancelledError",
                    "WouldBlock", "EndOfStream", "GeneratorExit", "SystemExit", "ExceptionGroup",
                    "BaseExceptionGroup", "_RemoteTraceback", "RemoteTraceback");
}

bool quotes(const ErrorEntry *outer, const ErrorEntry *inner)
{
    Str words = str_take(inner->error.message, NAME_BYTES);
    return words.len && str_contains(outer->error.message, str_cut(&words, '\n'));
}

/* The compiler answers for its own KeyError, but not for the user's shapes. */
static bool is_compilers_own(const ErrorEntry *compiler, const ErrorEntry *other)
{
    return has_trait(compiler, TRAIT_COMPILER) &&
           has_trait(other, TRAIT_BROAD | TRAIT_UNRECOGNISED);
}

static bool inner_wins(const ErrorEntry *outer, const ErrorEntry *inner)
{
    if (is_compilers_own(outer, inner))
        return false;
    return inner->error.frame_count || specificity(inner) >= specificity(outer);
}

bool is_from_handler(const ErrorEntry *later, const ErrorEntry *earlier)
{
    const Frame *raised_at = later->error.raised_at;
    return raised_at && earlier->error.frame_count &&
           str_equal(raised_at->function, earlier->error.frames[0].function) &&
           str_equal(raised_at->file, earlier->error.frames[0].file);
}

static bool is_deliberate(const ErrorEntry *entry)
{
    const Frame *raised_at = entry->error.raised_at;
    return raised_at && entry->error.message.len &&
           str_starts_with(raised_at->statement, S("raise"));
}

/* Code that tries first and asks later. Where its handler raises on purpose, it has more to say
 * than the KeyError had; where it goes another way, that way is what failed. A missing module or
 * file is a cause in its own right, whatever words the handler finds for it. */
static bool was_expected(const ErrorEntry *earlier, const ErrorEntry *later, ErrorLink link)
{
    bool is_absence = HAS_TYPE(earlier, "ImportError", "ModuleNotFoundError", "FileNotFoundError");
    bool is_probe = HAS_TYPE(earlier, "KeyError", "AttributeError", "IndexError", "TypeError");
    if (earlier->error.frame_count > EXPECTED_DEPTH || specificity(earlier) == SAYS_MUCH)
        return false;
    if (is_from_handler(later, earlier)) {
        if (is_deliberate(later))
            return is_probe && earlier->error.frame_count == 1;
        return is_absence && later->error.kind == earlier->error.kind;
    }
    return link == LINK_HANDLING &&
           (is_absence || HAS_TYPE(earlier, "KeyError", "AttributeError")) &&
           !HAS_TYPE(later, "AttributeError", "NameError", "UnboundLocalError");
}

bool later_wins(const ErrorEntry *earlier, const ErrorEntry *later, ErrorLink link)
{
    if (link == LINK_QUOTED)
        return inner_wins(earlier, later);
    if (is_control_flow(earlier) || is_control_flow(later))
        return is_control_flow(earlier);
    if (is_compilers_own(later, earlier))
        return true;
    if (later->error.kind->is_symptom || quotes(later, earlier))
        return false;
    if (HAS_TYPE(earlier, "CalledProcessError") && is_deliberate(later))
        return true; /* the handler has read what the command printed */
    bool says_more = specificity(later) == SAYS_MUCH && specificity(earlier) < SAYS_MUCH &&
                     earlier->error.frame_count <= EXPECTED_DEPTH;
    return says_more || was_expected(earlier, later, link);
}
