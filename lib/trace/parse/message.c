#include "trace/parse/message.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/parse/context.h"
#include "trace/scan.h"

/* The widths at which mail programs and terminals wrap, less room for a prefix. */
#define NARROWEST_WRAP 55
#define WIDEST_WRAP 125
#define MOST_BLANKS 2
#define LOOK_BYTES 200
#define LONGEST_DANGLING 16

/* clang-format off */
/* A person; a prompt or a fence; source code; progress; another process or program. */
STATIC_REGEX foreign = {
    "^(?:(?:I|I'm|I've|My|We|Any(?:one|body)?|How|What|Why|Can (?:any|some|you)\\w*|Could (?:any|some|you)\\w*"
        "|Does|Is there|Has|Here|Below|Thanks?|Hi|Hello|But|However|So|And|Edit|EDIT|Update|Code"
        "|i|my|what|how|why|any(?:one|body| idea)|can (?:any|some|you)\\w*|thanks?|here)\\b"
    "|```|~~~|\"\"\"|</|#+ |\\$ |(?:\\(\\S+\\) )?(?:\\S+@\\S+[:\\s]|PS \\w:|\\w:\\\\\\S*>)|In \\[\\d"
    "|(?:class|def) \\w+[(:]|import \\w|from \\S+ import "
    "|\\s*(?i:epoch|step|iter(?:ation)?)[ :\\[]+\\d|\\s*\\{'\\w*(?:loss|runtime)'"
    "|Process \\S+:$|Process finished|[Uu]sage: |Exception in |(?:wandb|srun|make|slurmstepd)(?:\\[\\d+\\])?: )"};

STATIC_REGEX rate_or_reply = {"\\d%\\||it/s|s/it| HTTP/[\\d.]+\" \\d"};

STATIC_REGEX rule = {"^\\s*[-=+_]{8}"};

/* What libraries go on with after a blank line. */
STATIC_REGEX afterword = {
    "^\\s*(?:from user code|-- Process \\d|Root Cause|Last error|Original error|The conflict is caused"
    "|Please file an issue with the following|WeightsUnpickler error|\\(\\d\\) )"};

STATIC_REGEX dangling = {
    "(?:[,(\\[=]|\\b(?:a|an|the|of|to|and|or|but|got|be|is|are|was|not|in|on|at|for|with|by|from|than|has|have"
    "|must|expected|found|type|size|shape|named|attribute|has no|position|local object))$"};
STATIC_REGEX mid_sentence = {"^(?:[a-z][a-z_-]*(?:[ ,]|\\.?$|\\. )(?![^=]{0,20}=)|'\\w|\\([\\d`])"};

/* A message goes on with details that are set off, or with an explanation. A program's next line of
 * output does neither. */
STATIC_REGEX explanation = {
    "(?i)^[\\s(\\[{<'\"`*>|^~-]|^\\d+[.)] |^[\\w() ]{1,30}:(?: |$)(?!.*\\d(?:\\.\\d+)?s?$)|\\w{2}(?: \\S+){5,}[.:!]$"
    "|error|exception|fail|fatal|invalid|unable|missing|mismatch|unexpected|unsupported|https?://"
    "|\\b(?:please|you|your|try|see|should|must|can|cannot|could|may|might|if|consider|expected|got|use|set|this|because"
        "|not|no|only|but|requires?|supports?|compile with|search for)\\b"};
/* clang-format on */

static bool is_not_line_feed(char c)
{
    return c != '\n';
}

Str message_text(const Message *message)
{
    return str_trim(buf_str(&message->text));
}

void message_append(Message *message, Str text)
{
    if (!message->text.len)
        text = str_trim_start(text);
    buf_add(&message->text, utf8_truncate(text, MESSAGE_BYTES - message->text.len));
}

bool message_is_report(Str type)
{
    return str_ends_with(type, S("ChildFailedError"));
}

bool message_is_expectant(const Message *message)
{
    Str text = message_text(message);
    return !text.len || last_char(text) == ':';
}

bool is_usually_silent(Str type)
{
    static const char *const TYPES[] = {
        "AssertionError", "NotImplementedError", "KeyboardInterrupt",
        "StopIteration",  "MemoryError",         "EOFError",
        "Empty",          "TimeoutError",        "SystemExit"};
    return str_index_in(run_at_end(type, is_word_char), TYPES, COUNT_OF(TYPES)) >= 0;
}

/* Python words these in one line, so what follows is someone else's unless it reads on. */
static bool is_one_line(Str type)
{
    static const char *const TYPES[] = {
        "ModuleNotFoundError", "NameError",  "UnboundLocalError", "KeyError",
        "AttributeError",      "IndexError", "FileNotFoundError"};
    return str_index_in(type, TYPES, COUNT_OF(TYPES)) >= 0;
}

static bool is_foreign(Str line)
{
    bool is_question = last_char(line) == '?' && !str_contains(line, S("Did you"));
    return is_question || regex_find(&foreign, line, NULL) ||
           regex_find(&rate_or_reply, line, NULL);
}

static bool survives_blank(const Message *message, Str type, Str line)
{
    if (message->blanks > MOST_BLANKS || (!message->text.len && is_usually_silent(type)))
        return false;
    return message_is_expectant(message) || regex_find(&afterword, line, NULL);
}

/* Some messages have a known end: a shell's, and the rule that closes a launcher's report. */
static bool is_complete(const Message *message, Str type)
{
    Str text = message_text(message);
    return str_ends_with(text, S("command not found")) ||
           (message_is_report(type) && str_ends_with(text, S("========")) && message->lines > 1);
}

bool message_is_wrapped(const Message *message, Str type, Str line)
{
    Str last = run_at_end(message_text(message), is_not_line_feed);
    if (message->blanks || !last.len || is_complete(message, type) ||
        is_one_of(last_char(last), ".!?:"))
        return false;
    if (regex_find_from(&dangling, last, last.len - MIN(last.len, LONGEST_DANGLING), NULL))
        return true;
    size_t width = last.len + (message->lines ? 0 : type.len);
    return width >= NARROWEST_WRAP && (message->lines || width <= WIDEST_WRAP) &&
           regex_find(&mid_sentence, str_take(str_trim_start(line), LOOK_BYTES), NULL);
}

bool message_continue(Message *message, Str type, Str line)
{
    Str start = str_take(line, LOOK_BYTES);
    if (!line.len)
        return ++message->blanks <= MOST_BLANKS;
    if (message->lines == MESSAGE_LINES || is_complete(message, type) ||
        (!message_is_report(type) && regex_find(&rule, start, NULL)) || is_foreign(start) ||
        (is_scripts_line(start) && !message_is_expectant(message) && !message->is_listing) ||
        (message->blanks && !survives_blank(message, type, start)))
        return false;
    if (message_is_wrapped(message, type, start)) {
        message_append(message, S(" "));
        line = str_trim_start(line);
    } else if (!message_is_expectant(message) && !message_is_report(type) &&
               ((is_one_line(type) && !message->lines) ||
                (!message->is_listing && !regex_find(&explanation, start, NULL)))) {
        return false;
    } else {
        message->is_listing |= message->text.len && message_is_expectant(message);
        message_append(message, S("\n"));
    }
    message_append(message, line);
    message->lines++;
    message->blanks = 0;
    return true;
}

void message_clear(Message *message)
{
    buf_cut(&message->text, 0);
    message->lines = message->blanks = 0;
    message->is_chain = message->is_listing = false;
}
