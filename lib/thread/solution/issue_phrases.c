/* Like phrases.c, these name no project. To teach a new turn of phrase, add a line here and a case
 * to tests/unit/thread/test_issue.c. */
#include "thread/solution/issue_phrases.h"

/* clang-format off */
#define PHRASES(alternatives) {"\\b(?:" alternatives ")"}
#define UP_TO(count) "(?:\\S+ ){0," #count "}?" /* words */

#define NUMBER "v?(\\d+\\.\\d+(?:\\.\\d+)?(?:(?:rc|a|b|\\.post)\\d+)?)\\b"
#define CHANGE "(?:\\S*#\\d+|\\S+/(?:pull|commit)/\\w+|(?<![.+])(?=[a-f]*\\d)[0-9a-f]{7,40}\\b" \
    "|(?:pr|pull request|commit|patch)\\b)"
#define BRANCH "(?:master|main|nightl(?:y|ies)|trunk|head|develop|upstream|latest|newest|recent" \
    "|release|version)\\b"
#define FIXED "(?:fixed|resolved|solved|addressed|patched|corrected)"
#define FIX "(?:hot ?fix|fix(?:es)?|patch)"
#define LANDED "(?:merged|landed|pushed|released|committed|implemented|shipped|live|included)"

Regex bot_logins = {
    "(?i)\\[bot\\]\\z|^app/|(?:[-_]|merge|torch|stale)bot\\z|^(?:stale|github-actions|codecov)\\z"};

Regex automatic_phrases = PHRASES(
    "(?:automatically|has been) (?:marked|closed|locked) (?:as stale|because|due|since)"
    "|(?:issue|this) is (?:now )?stale|marked as stale|remove (?:the )?stale label"
    "|(?:is an|this) automat(?:ed|ic) (?:response|reply|message|comment)|i am a bot"
    "|thank you for your interest in|great first issue"
    "|thanks? (?:you )?for opening your first");

Regex fixed_phrases = PHRASES(
    "(?:" FIXED "|closed|closing(?: this| it)?) (?:this |it |the \\w+ )?(?:now |already |here,? )?"
        "(?:in|by|with|on|via|as of|at|since|through) (?!\\w+ing\\b)" UP_TO(3) "\\W?"
        "(?:" CHANGE "|" BRANCH "|" NUMBER ")"
    "|(?:fixed|patched)(?: this| it)?(?: here)?[:,]? \\W?" CHANGE
    "|(?:should|has|have|is|was|are|were)(?: now| already| all)?(?: be| been)?"
        "(?: now| already)? (?:fixed|patched)\\b"
    "|(?:should be|has been|have been) (?:resolved|addressed|solved) (?:now|by now|in|with)\\b"
    "|(?:we|weve|we have|i just|ive just) (?:\\w+ly )?(?:fixed|patched)\\b"
    "|(?:" LANDED "|added|made) " UP_TO(3) FIX "\\b"
    "|" FIX " " UP_TO(8) "(?:is|are|was|were|been|got) " UP_TO(2) LANDED
    "|" FIX " " UP_TO(4) "(?:is|are) " UP_TO(1) "(?:available )?(?:in|on) " UP_TO(2)
        "(?:" CHANGE "|" BRANCH "|" NUMBER ")"
    "|" FIX " (?:has )?(?:made it|went|gone) in"
    "|(?:changes?|update) " UP_TO(4) "(?:has|have) been " LANDED
    "|(?:\\d+|pr|commit|patch)\\W* (?:(?:which|that|should|have|has|will) )*"
        "(?:fix(?:es|ed)?|resolve[sd]?|solve[sd]?|address(?:es|ed)?) (?:this|it|that|the|your)\\b");

Regex unfixed_phrases = {
    "\\b(?:not|never|cant|cannot|(?:is|was|has|have|did|does|wo)nt|will|going to|plan\\w*|might|may"
    "|maybe|perhaps|possibly|could be|can be|needs? to|if|whether|once|until|when|hope\\w*|thought"
    "|supposed\\w*|claim\\w*|working on|thanks? (?:you )?for)\\b[^,;:]*$"};

Regex postponed_phrases = {"\\b(?:future|soon|shortly|eventually)\\b"};

Regex release_phrases = PHRASES(
    "(?:" FIXED "|" LANDED "|available|part|go|be|is|" FIX ") " UP_TO(4)
        "(?:in|into|with|of|since|from) " UP_TO(3) "\\W?" NUMBER);

Regex abandoned_phrases = PHRASES(
    "inactiv|stale\\b|no (?:recent |further )?(?:activity|response|reply|update)"
    "|lack of (?:activity|response|reply|info)|not (?:responded|heard)|havent heard");

Regex remedy_phrases = PHRASES(
    "work.?around|you (?:(?:would|will|just|also|only|probably|may|might) )*"
        "(?:need|should|must|can|cannot|cant|have to)\\b"
    "|instead\\b|make sure|recommend|(?:solution|fix) (?:is|would be)"
    "|to (?:fix|solve|avoid|resolve)\\b"
    "|(?:^|please |just |try |then |so |, )(?:us|chang|replac|set|add|remov|call|pass|install"
        "|reinstall|updat|upgrad|downgrad|convert|mov|wrap|reduc|increas|delet|disabl|enabl|pin"
        "|export|switch|lower)(?:e|t?ing)?\\b");

Regex inquiry_phrases = PHRASES(
    "(?:provide|share|post|attach|send|paste|upload|fill (?:in|out)) " UP_TO(5)
        "(?:repro|script|example|code|log|output|detail|info|version|trace|template|steps)"
    "|(?:open|file|create|ask|post|report) " UP_TO(5) "(?:issue|ticket|forum|discussion)"
    "|(?:cant|cannot|unable to|not able to|couldnt) repro|re-?open"
    "|(?:ill|i will|we will|we could|we should|i can|we can) |(?:easy|pr|going|trying|have) to fix");

Regex maintainer_phrases = PHRASES(
    "thanks? (?:you )?(?:\\S+ )?for (?:the |your )?(?:report|rais|flagg|bug|pointing|bringing|issue"
        "|reaching|filing|catching)"
    "|(?:cant|cannot|unable to|not able to|couldnt|can|able to) repro|feel free to (?:re-?open|comment|open)|glad\\b"
    "|(?:can|could|did|have|do|are) you (?:please )?(?:try|tried|check|share|post|provide|give|run"
        "|us)|let (?:me|us) know|(?:we|ill|i will) " UP_TO(2) "(?:fix|look into|investigate)"
    "|mind (?:sending|submitting)|^cc\\b");

Regex relief_phrases = PHRASES(
    "(?:glad|great|good|happy|nice) (?:to (?:hear|know|see) |that |it|you)" UP_TO(7)
        "(?:work|solved|resolved|fixed|sorted|figured|helped)"
    "|thanks? (?:you )?(?:\\S+ )?for (?:the )?confirm");

Regex vanished_phrases = PHRASES(
    "(?:seems?|appears?) to have " FIXED
    "|no longer (?:repro|see|get|have|happen|occur)|(?:not|cant|cannot) (?:repro|see|get)\\w* " UP_TO(3) "any ?more"
    "|(?:did|does) work\\b|can be (?:considered )?closed"
    "|(?:goes|went) away|made " UP_TO(3) "go away"
    "|^\\W*(?:fyi\\W+)?(?:" FIXED " (?:in|on|with|by)\\b|solution:)");

Regex own_cure_phrases = PHRASES(
    "^\\W*(?:(?:a|my|the|possible|temporary|current|quick) )*"
        "(?:work.?around|solution|fix)(?:\\W*$|:| is\\b)"
    "|as a work.?around|(?:" FIXED "|fix|solve|work(?:ed)? around) (?:\\S+ ){0,2}by \\w+ing\\b"
    "|(?:chang|replac|add|remov|sett|downgrad|upgrad|install|disabl|comment)ing " UP_TO(15)
        "(?:fix|solv|resolv)e[sd] (?:it|this|the)\\b");

Regex stopgap_phrases = PHRASES("work.?around|in the mean ?time|meanwhile|for now");

Regex conditional_phrases = PHRASES("(?:if|in case|whether) " UP_TO(6) "(?:still|persist|same|not)");

Regex duplicate_phrases = PHRASES(
    "(?:dup(?:e|licate[ds]?)? (?:of|to|with)|duplicates|^\\W*dup(?:licate)?:?"
    "|clos(?:ed|ing) " UP_TO(3) "in favou?r of) (?:(?:this |the )?issue:? )?"
    "(#\\d+|\\S+/issues/\\d+|[\\w.-]+/[\\w.-]+#\\d+)");

Regex not_duplicate_phrases = {
    "\\b(?:not|isnt|no|may|maybe|might|perhaps|possibl[ey]|probabl[ey]|potential(?:ly)?|could|if)"
    " " UP_TO(3) "dup|\\?"};
/* clang-format on */
