/* These tables are about how people talk, and name no product. They read folded text: lower case,
 * single spaces, no apostrophes. To teach a new turn of phrase, add a line here and a case to
 * tests/unit/thread/test_resolution.c. */
#include "thread/solution/phrases.h"

/* clang-format off */
#define PHRASES(alternatives) {"\\b(?:" alternatives ")\\b"}
#define UP_TO(count) "(?:\\S+ ){0," #count "}?" /* words */
#define BUT_NOT(phrase) phrase "(*SKIP)(*FAIL)" /* hides it from the alternatives that follow */
#define AT_A_STOP "(?= ?[!.,:]|$)"
#define NOT_OF_ONESELF "(?<!i |im |am |we )" /* "I am working on it now" */

#define PROBLEM "(?:problems?|issues?|errors?|bugs?|crash(?:es)?|warnings?|exceptions?)"
#define CAUSE "(?:" PROBLEM "|cause|reason|culprit|mistake)"
#define REMEDY "(?:solution|fix|trick|workaround)"
#define SOLVED "(?:solved|fixed|resolved|sorted(?= out)|cured)"
#define WORKS "(?:works?|worked|working)"
#define RUNS "(?:" WORKS "|runs?|ran|running|trains|training|builds|compiles|loads)"
#define WELL "(?:fine|well|great|perfect(?:ly)?|nicely|properly|correctly|smoothly|flawlessly" \
    "|beautifully|ok(?:ay)?|good|normally|as (?:expected|intended|usual|it should))"
#define I_HAVE "(?:i|we|ive|weve)" \
    "(?: have| had| just| finally| also| now| actually| eventually| think i| already)*"
#define CHANGED "(?:(?:re-?|un)?installed|(?:up|down)graded|updated|changed|switched|replaced" \
    "|removed|deleted|added|moved|renamed|restarted|rebooted|rebuilt|recompiled|set|reduced" \
    "|increased|disabled|enabled|converted|copied|commented|modified|used|corrected|wrapped" \
    "|downloaded|restored?|cleared|passed|built|put|turned)"
#define CHANGING "(?:(?:re-?|un)?installing|(?:up|down)grading|updating|changing|switching" \
    "|replacing|removing|deleting|adding|moving|renaming|restarting|rebooting|rebuilding" \
    "|recompil\\w+|setting|reducing|increasing|disabling|enabling|converting|copying" \
    "|commenting|using|wrapping|casting|calling|passing)"

/* Claims of success. */

STATIC_REGEX solved = PHRASES(
    /* It was solved. */
    "(?:solve[ds]|fixe[ds]|resolve[ds]|i (?:re)?solve|i fix) "
        "(?:it|this|that|everything|" UP_TO(4) PROBLEM ")"
    "|" I_HAVE " " SOLVED
    "|(?:" PROBLEM "|it|its|this|that|thats|everything|all) "
        "(?:(?:is|was|are|were|has|have|been|got|now|finally|seems|to|be|indeed) )*" SOLVED
    "|^\\W*(?:(?:edit|update|ok|finally|now|thanks)\\W+)?" SOLVED
        "(?:" AT_A_STOP "|(?=]| it| thank| myself))"
    "|" SOLVED " (?:by|now|after|with)"
    "|(?:managed to|able to|could|can be) (?:solve|fix|resolve|get (?:it|this) to)"
    /* The advice worked. */
    "|(?:that|thats|this|which|solutions?|suggestions?|fix|workaround|advice|approach|one"
        "|your \\w+) (?:(?:indeed|really|actually|also|definitely|totally|seems? to|has|have|did"
        "|does) )*(?:works|worked|work" AT_A_STOP "|work for me)"
    "|(?:and|yes|yeah|yep|thanks|thank you|great)\\W+(?:then )?(?:it|its|it is|everything|all) "
        "(?:did |does |indeed |really )?(?:works|worked|working|work" AT_A_STOP ")"
    "|^\\W*(?:it )?worked" AT_A_STOP "|worked for (?:me|us)"
    "|(?:did|does|do) the (?:trick|job)|that did it"
    "|(?:like|as) (?:a )?(?:charm|magic)|works? a treat"
    "|(?:that|this) was (?:indeed |exactly )?(?:it|the " CAUSE "|the " REMEDY ")"
    /* It works, and did not before. */
    "|(?:now|finally|already)\\W+" UP_TO(4) NOT_OF_ONESELF
        "(?:" WORKS "|is running|runs|" RUNS " " WELL ")"
    "|" NOT_OF_ONESELF "(?:" WORKS "|runs|running) " UP_TO(3) "(?:now|again|finally)"
    "|" NOT_OF_ONESELF RUNS " now"
    "|(?:this time|then),? " UP_TO(2) "(?:works|worked)|(?:it is|its) working(?= ?!)"
    "|(?:got|managed to get|able to get) " UP_TO(3) "(?:working|to work|running)"
    "|(?:made|makes|(?:did|could|managed to|able to) make) " UP_TO(2) "work"
    "|(?:all|everything)(?: is|s)? (?:ok|okay|good|fine|well) now"
    "|(?:happy|pleased|glad) to (?:confirm|report|say)"
    /* The error went. */
    "|" PROBLEM " " UP_TO(3) "(?:gone|went away|goes away|disappeare?[ds]|vanished)"
    "|" PROBLEM " (?:do not|does not|dont|doesnt|no longer) (?:happen|occur|appear|show)s?"
        "(?! (?:when|if|on|in|with)\\b)"
    "|no (?:more|longer) " UP_TO(3) PROBLEM
    "|(?:dont|doesnt|do not|does not) " UP_TO(4) PROBLEM " any ?more"
    "|(?:got rid of|(?:removed|eliminated|cleared up|took care of) th\\w+) " UP_TO(2) PROBLEM
    /* Here is how. */
    "|(?:found|here is|heres|figured out) (?:a|the|my) (?:" REMEDY "|answer)"
    "|came up with (?:a|an|the|this) " UP_TO(1) "(?:" REMEDY "|approach)"
    "|figured (?:it|this) out|found it" AT_A_STOP
    "|" REMEDY " (?:was|is to|for me)|answering (?:to )?my(?:self| own)");

STATIC_REGEX works = PHRASES(
    RUNS " (?:just |very |really |pretty |quite )?" WELL
    "|" RUNS " " UP_TO(2) "without " UP_TO(1) PROBLEM "|no " PROBLEM " now"
    "|(?:it|its|everything|all) (?:(?:is|indeed|does|did|all|seems to|be|also|really) )*" WORKS
    "|(?:is|are|does|did|(?:seems?|appears) to(?: be)?|started(?: to)?) (?:work|working)"
    "|(?<!how it )works|worked|^working|work(?:ing)? (?:after|once)"
    "|(?:all|everything|it)(?: is|s| was| went| seems| looks) (?:ok|okay|good|fine|well|alright)"
    "|(?:that|this|it) (?:really |did )?(?:helped|help(?= thank|[!.,]))"
    "|what i (?:needed|wanted|was looking for)|(?:does|did) (?:exactly )?what i"
    "|(?:desired|expected|correct|right) (?:results?|outcome|output) now"
    "|for (?:the|this|your) (?:solution|workaround)");

STATIC_REGEX explained = PHRASES(
    "turn(?:s|ed) out|never ?mind|nvm|(?:finally|ok|okay),? (?:got|found) it"
    "|i (?:just )?reali[sz]ed|i know (?:where|what|why)"
    "|(?:the|my) (?:real |actual )?" CAUSE " (?:was|were|came from|lay)(?! not)"
    "|(?:found|find|figured out|identified|spotted|located|tracked down) "
        "(?:the|my|what|where|why) " UP_TO(2) "(?:" CAUSE "|wrong)"
    "|i (?:had )?(?:forgot(?:ten)?|was missing|had to|just needed to|should have)"
        "(?! to (?:mention|say))"
    "|(?:was|were) (?:caused by|due to|missing|the culprit)");

STATIC_REGEX conceded = PHRASES(
    "(?:you are|youre|you were) (?:\\w+ly )?(?:right|correct)|good catch|spot on"
    "|my (?:bad|mistake|fault)|(?:silly|stupid|simple|dumb) (?:mistake|error|me)|how did i miss"
    "|saved (?:me|my)|life ?saver");

STATIC_REGEX managed = PHRASES(
    "(?:i was|i am|im|we were|we are|and was) (?:now |finally )?able to|managed to"
    "|successful(?:ly)?|succee?ded|succeed|success"
    "|now (?:i|we) can|(?:i|we) can now|i can " UP_TO(5) "(?:after|now)"
    "|can be \\w+ed " UP_TO(3) WELL "|as expected|i got it|made it|sufficient|helped"
    /* "The loss now goes down": news of the program, not of its author. */
    "|^(?!.*\\b(?:i|im|ill|we|me|not|doesnt|cant|isnt|for now|makes? sense|clear)\\b).*\\bnow");

/* What speaks against them. */

#define WORD_OF_THE_SAME_PHRASE "(?:(?!and |now |so )[^\\s,;:]+ )"

Regex doubt_phrases = {
    "\\b(?:(?:not|never|no|nothing|none|neither|nor|cant|cannot|unable|without|hardly"
        "|(?:did|does|do|is|was|has|have|wo|could|are)nt) " WORD_OF_THE_SAME_PHRASE "{0,4}"
    "|(?:should|would|might|may|will|must|could|to|how|why|lets"
        "|(?:does|did|is|has|can)(?= (?:it|this|that) )) " WORD_OF_THE_SAME_PHRASE "?"
    "|(?:if|whether|once|until|unless) (?:[^\\s,;:]+ ){0,2}"
    "|(?:hop(?:e|ing|efully)|wish|thought|how (?:to|can|do)|anyone|(?:trying|need|want|like) to)"
        "\\b[^,;]*)$"};

Regex denial_phrases = {
    "\\b(?:not|never|nothing|cant|cannot|should|would|will|how|(?:did|does|do|is|wo)nt)\\b"
    "(?!.*any ?more| (?:happen|occur|appear|show))"};

Regex contrast_phrases = PHRASES("but|however|although|except|whereas|nevertheless");

STATIC_REGEX persists = PHRASES(
    BUT_NOT("(?:who|anyone|someone|others|had)\\b.{0,40}\\bsame")
    "|same " UP_TO(1) "(?:" PROBLEM "|result|thing)|persist(?:s|ed|ing)?"
    "|still " UP_TO(3) "(?:" PROBLEM "|(?:fail|get|see|occur|happen)\\w*|got|ha(?:ve|s|ving)|there"
        "|here|not|no|cant|cannot|doesnt|dont|unable|stuck|same|exists?|remains?|unresolved"
        "|shows?|gives?|throws?|facing|struggling|nan)"
    "|(?:" PROBLEM "|it) (?:remains?|is back|came back|comes back|again)"
    "|(?:not|didnt|doesnt|dont|wont|isnt|hasnt|nothing|neither|none of \\w+) " UP_TO(2)
        "(?:" WORKS "|help(?:s|ed)?|solved?|fix(?:ed)?|resolved?)"
    "|no (?:luck|success|avail|difference|effect)|spoke too soon");

STATIC_REGEX trouble = PHRASES(
    BUT_NOT("(?:who|anyone|others|not|no longer|dont|didnt|solved?|fix(?:ed)?|resolved?) "
        UP_TO(5) PROBLEM)
    "|(?:get|gets|getting|got|gives?|gave|giving|throws?|raises?|shows?|see|have|having|facing"
        "|hit|hitting|encounter\\w*|receiv\\w+|into|following|another|new|different|this) "
        UP_TO(3) PROBLEM
    "|" PROBLEM " " UP_TO(1)
        "(?:is(?! now| gone| " SOLVED ")|occurs?|occurred|appears?|happens?|arises?)"
    "|fail(?:s|ed|ing)?|crash(?:es|ed|ing)|hangs|freezes|stuck|unfortunately|sadly"
    "|(?:cant|cannot|can not|unable to|not able to|couldnt|could not)(?! thank| believe)"
    "|\\w+error|traceback");

STATIC_REGEX elsewhere = PHRASES(
    "before|earlier|previously|used to|in the past|yesterday|ago|at first|initially"
    "|for (?:a )?long|always|only|sometimes|partially|at least|when|whenever|if|until|outside"
    "|(?:on|in|with|for) (?:the |a |my |an )?"
        "(?:cpu|single|other|another|older|sample|example|small\\w*|some)"
    "|" RUNS " (?:" WELL " )?(?:on|in|from|through)");

STATIC_REGEX asks = {
    "\\?(?!\\w+=)"
    "|\\b(?:(?:could|can|would) (?:you|someone|anyone)|wonder(?:ing)?"
    "|any (?:ideas?|suggestions?|help|advice|thoughts)"
    "|please (?:help|advise|guide|post|share|provide|send|attach|upload))\\b"};

STATIC_REGEX will_try = PHRASES(
    "(?:will|ill|going to|gonna|let me) " UP_TO(2)
        "(?:try|test|check|look|give it|report|update you|let you know|get back|keep|continue)");

/* Who found the fix. */

STATIC_REGEX own_fix = PHRASES(
    I_HAVE " " CHANGED "|i (?:just )?(?:had|needed|decided|chose) to"
    "|(?:by|after|once|was to|is to|ended up) (?:just |simply )?(?:\\w+ing|recompile|i)"
    "|^\\W*(?:just |simply )?" CHANGING
    "|" CHANGING " " UP_TO(20) "(?:" SOLVED "|solves|fixes|worked|works|did the)"
    "|" REMEDY " (?:was|is)|found (?:a|the) " REMEDY "|came up with"
    "|(?:following|these) (?:\\w+ )?(?:steps|changes|modifications)|steps(?=:)|as follows"
    "|(?:final|working|corrected|fixed) (?:code|script)"
    "|for (?:anyone|those|others|future|the next person)|in case (?:anyone|someone|it helps)"
    /* "A clean build fixed it": the subject is more than a pronoun. */
    "|[^\\s,]+ [^\\s,]+ (?!(?:that|this|it|which|you|and|has|have|indeed|i) )[^\\s,]+ "
        SOLVED " (?:it|the|my)");

STATIC_REGEX credits = PHRASES(
    "(?:as|what|like) (?:you|@\\S+) (?:have )?"
        "(?:suggested|said|mentioned|recommended|advised|pointed)"
    "|your (?:suggestions?|solution|advice|code|fix|tip|steps|approach|method|instructions)"
    "|as suggested|suggested by");

STATIC_REGEX me_too = PHRASES(
    "(?:i|im|am|we) " UP_TO(4) "(?:same|similar) " UP_TO(1) PROBLEM
    "|same here|me too|any (?:updates?|news)"
    "|(?:did|have) you " UP_TO(3) "(?:solved?|fix(?:ed)?|resolved?|(?:find|found) \\w+ solution)"
    "|posts? (?:was|were) (?:split|merged)");

/* Advice. */

STATIC_REGEX advises = PHRASES(
    "you (?:(?:would|will|may|might|just|also|probably|only) )*"
        "(?:need|should|must|can|could|have to|want to)"
    "|try|make sure|instead|recommend|suggest|should (?:be|work|fix|help|solve)|needs? to"
    "|(?:^|please |just |then |so |, )(?:use|change|replace|set|add|remove|call|pass|install"
        "|reinstall|update|upgrade|downgrade|convert|move|wrap|check|run|reduce|increase|delete"
        "|cast)"
    "|(?:" REMEDY "|problem|issue|reason) (?:is|was|would be)|because|due to|caused by"
    "|(?:pushed|submitted|added|merged|committed) " UP_TO(3) "(?:fix|change|pull request)"
    "|(?:i|ive|is|be|been|was|have) (?:\\w+ )?(?:fixed|resolved)|fixed in"
    "|to (?:fix|solve|avoid|resolve)");

STATIC_REGEX prescribes = PHRASES(
    "to (?:fix|solve|resolve|avoid|get rid of|handle)|should (?:fix|solve|work)"
    "|(?:" REMEDY "|answer) (?:is|was|would be)"
    "|" CAUSE " (?:here )?(?:is|was|lies|comes from|occurs) (?:that|because|caused|due|in|with)"
    "|you (?:just |only |will |would )?(?:need|have) to|correct (?:way|line|code)|tl;?dr");

STATIC_REGEX digresses = {
    "^\\W*(?:alternatively|another|also|additionally|in addition|in case"
    "|if you (?:really|want|dont|do not|prefer)|you (?:can|could) (?:also|read|learn)"
    "|(?:as )?(?:a )?(?:side ?)?note|by the way|btw|p\\.?s|for more|see also"
    "|old answer|original answer)\\b"};

/* Manners. */

STATIC_REGEX thanks = PHRASES(
    "(?:thanks?|thankyou|thx|thnks|tnx|ty)(?! (?:you )?in advance)|much appreciated"
    "|awesome|excellent|brilliant|perfect(?=[!.,])");

STATIC_REGEX exclaims = {"!"};

STATIC_REGEX moves_on = PHRASES(
    "(?:another|more|other|further|last|follow.?up|quick|new|unrelated|separate) "
        "(?:\\w+ )?questions?"
    "|by the way|btw|out of curiosity|side note"
    "|is there (?:a|any|some) (?:\\w+ )?way|would it be possible");

Regex solved_title_phrases = {"(?i)[[(](?:re)?solved[])]|\\[fixed]|^(?:re)?solved ?[:-]"};

Regex greeting_phrases = {
    "^(?:(?i:hi|hello|hey|dear|good (?:morning|evening))(?: (?:there|all|everyone|again|guys))?"
        "(?: @\\S+?| [A-Z][\\w.]+?)*(?: ?[,!.:-]+(?: +|$)|$)"
    "|(?i:hi|hello|hey)[ ,]|@[\\w.-]+[,:]? (?=[A-Z]))"};

Regex courtesy_phrases = {
    "^(?:(?:ok|okay|great|many|and|again),? )?(?:"
    "(?:thanks?|thank you|thx)(?: (?:a lot|so much|very much|again|all|everyone|guys|to))*"
        "(?:,? @?\\w+)?(?: for(?: [\\w@]+){1,7})?"
    "|(?:i )?hope " UP_TO(4) "(?:helps?|helped|helpful|useful|clear|answers?)(?: \\w+){0,4}"
    "|(?:please )?let (?:me|us) know [^:]*|feel free to ask.*|good luck|happy coding|hth"
    "|(?:good|great|nice|interesting) question|welcome to (?:the )?\\w+(?: \\w+)?"
    "|(?:sorry|apologies) for (?:the |my )?(?:late|delay)[\\w ]*|youre welcome|no problem"
    ")[^\\w:]*$"};

Regex sign_off_phrases = {
    "^(?:(?:best|kind|warm|with kind) )?(?:best|regards|wishes|cheers|sincerely)"
    "(?:\\W*|[,.!] \\S+(?: \\S+)?)$"};
/* clang-format on */

const CuePhrases cue_phrases[] = {
    {CUE_SOLVED, &solved},       {CUE_WORKS, &works},           {CUE_MANAGED, &managed},
    {CUE_EXPLAINED, &explained}, {CUE_CONCEDED, &conceded},     {CUE_PERSISTS, &persists},
    {CUE_TROUBLE, &trouble},     {CUE_ELSEWHERE, &elsewhere},   {CUE_ASKS, &asks},
    {CUE_WILL_TRY, &will_try},   {CUE_THANKS, &thanks},         {CUE_MOVES_ON, &moves_on},
    {CUE_OWN_FIX, &own_fix},     {CUE_CREDITS, &credits},       {CUE_ADVISES, &advises},
    {CUE_ME_TOO, &me_too},       {CUE_PRESCRIBES, &prescribes}, {CUE_DIGRESSES, &digresses},
    {CUE_EXCLAIMS, &exclaims},
};

const size_t cue_phrases_count = COUNT_OF(cue_phrases);
