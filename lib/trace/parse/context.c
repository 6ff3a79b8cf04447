#include "trace/parse/context.h"

#include "base/regex.h"
#include "trace/scan.h"

#define REACH 300 /* on either side; further off is another sentence */

/* clang-format off */
/* A statement that names an exception, or the start of a string in an expression. */
STATIC_REGEX code = {
    "(?:\\b(?:except|(?<!it |will |and |but )raise|class|raises(?=\\()|isinstance\\(.*,)|\\) ->|:raises?|@throws)"
        "[ (]+(?:[\\w.]+, *)*$"
    "| = [{(\\[][^)\\]}]*$|\\w\\(`$"
    "|(?:[\\w\\]]\\(| = ?|\\(.*=|\\b(?:if|elif|assert|return|grep(?: -\\w+)*|echo) )\\s*[frb]?(?:\"[^\"]*|'[^']*)$"
    "|^\\s*(?://|/\\*|\"\"\")"};

/* The small words that prose has and a log prefix has not. */
STATIC_REGEX small_words = {
    "(?i)\\b(?:i|i'm|i've|we|my|me|you|it|this|that|the|an?|is|but|and|when|with|got|gets?|getting"
    "|gives?|throws?|says)\\b [^|]*[a-z]{2}"};

/* Words for having met an error. */
STATIC_REGEX meeting = {
    "(?i)\\b(?:got|gets?|getting|giv(?:es?|ing)|gave|thr[oe]w|rais|says?|said|shows?|see|saw|hit|receiv"
    "|encounter|fac(?:e|ing)|r[au]n(?:s|ning)? into|fail|crash|die|ends?|error|exception|message|issue|problem"
    "|occur|happen|return|report|result|caus|lead)"};

/* Words for one that might happen, or that a change has put right. */
STATIC_REGEX hypothetical = {
    "(?i)\\b(?:never|avoid(?:s|ing)?|prevent(?:s|ing)?|in case|might|may|would|future|without|no more"
    "|no longer|(?:don't|didn't|not) (?:get|see|hit)|if (?:you|an?|the|there|it)|e\\.g|such as)\\b[^.!?:]{0,60}$"
    "|^[\\s*#-]*(?:[\\da-f]{7,40} )?(?:fix(?:e[sd])?|handle[sd]?|todo)\\b"};

STATIC_REGEX recovery = {
    "(?i)\\b(?:retrying|will retry|skipping|ignoring|falling back|fall(?:s|ing)? ?back to|recovered"
    "|continuing|proceeding without|non-fatal|can (?:be|safely) ignored?|safe to ignore|as expected|(?-i:XFAIL|PASSED))\\b"};

/* In a message the same words may be advice, so there they must start a clause. */
STATIC_REGEX recovery_clause = {
    "(?i)[,;.(-] *(?:retrying|will retry|skipping|falling back to|recovered|continuing|ignored\\b"
    "|proceeding without|using (?:the )?default)"
    "| and (?:retrying|trying again)|(?-i: PASSED\\b)"};

/* A metric named like an exception: "ReconstructionError: 0.02 at epoch 3". */
STATIC_REGEX measurement = {"^\\s*(?:-?\\d+\\.\\d|0 \\w+$|tensor\\()"};
STATIC_REGEX builtin = {"^(?:Runtime|Value|Type|Index|Key|Assertion|OS)Error$"};

/* What documentation puts after the colon; and what a table of metrics or settings does. */
STATIC_REGEX condition = {"(?i)^\\s*(?:if|when|raised|thrown|in case|on|for|always)\\s"};
STATIC_REGEX no_message = {
    "^\\s*(?:(?i:pass|true|false|null|none)\\s*$|(?![45]\\d\\d [A-Z])[-+]?\\d[\\d.e%+-]*"
    "(?:\\s*$|[,;|]| +[-|(\\w]+[:=]| - ))"};
/* clang-format on */

bool is_source_code(Str lead)
{
    return lead.len && regex_find(&code, str_tail(lead, REACH), NULL);
}

bool is_scripts_line(Str line)
{
    STATIC_REGEX command = {"^(?:cp|mv|rm|ln|ls|cat|head|tail|tar|zip|scp|rsync|mkdir|chmod|python["
                            "\\d.]*|[^\\s:]++: line \\d+): "};
    return regex_find(&command, line, NULL);
}

bool announces_recovery(Str line)
{
    return regex_find(&recovery, str_tail(line, REACH), NULL);
}

/* The judgement that exceptions and wordings share. */
static Context context_around(Str lead, Str rest)
{
    lead = str_tail(lead, REACH);
    if (is_source_code(lead))
        return CONTEXT_MENTION;
    if (announces_recovery(lead) || regex_find(&recovery_clause, str_take(rest, REACH), NULL))
        return CONTEXT_RECOVERY;
    if (!str_trim(lead).len)
        return CONTEXT_REPORT;
    if (regex_find(&hypothetical, lead, NULL))
        return CONTEXT_MENTION;
    return regex_find(&small_words, lead, NULL) ? CONTEXT_PROSE : CONTEXT_REPORT;
}

Context context_of_exception(Str lead, Str type, Str message)
{
    if (!str_equal(type, S("KeyError")) && regex_find(&no_message, str_take(message, REACH), NULL))
        return CONTEXT_MENTION;
    if (regex_find(&measurement, message, NULL) && !regex_find(&builtin, type, NULL))
        return CONTEXT_MENTION;
    if (lead.len && regex_find(&condition, str_take(message, REACH), NULL))
        return CONTEXT_MENTION;
    return context_around(lead, message);
}

Context context_of_phrase(Str lead, Str wording)
{
    Context context = context_around(lead, wording);
    if (context != CONTEXT_PROSE)
        return context;
    bool is_met = regex_find(&meeting, str_tail(lead, REACH), NULL) ||
                  regex_find(&meeting, str_take(wording, REACH), NULL);
    return is_met ? CONTEXT_PROSE : CONTEXT_MENTION;
}

Str within_quotation(Str lead, Str text)
{
    static const char OPENING[] = "\"'`{(*", CLOSING[] = "\"'`})*";
    char open = last_char(str_trim_end(lead));
    if (!is_one_of(open, OPENING))
        return text;
    char close = CLOSING[strchr(OPENING, open) - OPENING];
    size_t depth = 1;
    for (size_t i = 0; i < text.len; i++) {
        char previous = char_at(text, i - 1), next = char_at(text, i + 1);
        bool starts_word =
            !is_word_char(previous) && (is_word_char(next) || is_one_of(next, "[<-/"));
        if (text.ptr[i] == open && (open != close || starts_word))
            depth++;
        else if (text.ptr[i] == close && (open != close || !is_word_char(next)) && !--depth)
            return str_take(text, i);
    }
    return text;
}
