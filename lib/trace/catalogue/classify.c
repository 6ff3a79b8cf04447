/* An error's kind: that of the first rule that holds. */
#include "trace/catalogue/asides.h"
#include "trace/catalogue/tables.h"

/* A thread's title may name a subject without anything having failed. */
static bool is_plainly_an_error(const Subject *subject)
{
    return subject->error->type.len || subject->error->frame_count ||
           any_matches(catalogue_tables.complaints, subject->text);
}

static bool decides(const Rule *rule, Subject *subject)
{
    Match match;
    return rule_holds(rule, subject, NULL) &&
           (!rule->text || find_outside_asides(rule->text, subject->text, &match));
}

Classification catalogue_classify(const LoggedError *error)
{
    Subject subject;
    subject_init(&subject, error);
    RuleSet candidates;
    prefilter_scan(&catalogue_tables.kind_prefilter, subject.text, &candidates);
    for (size_t i = 0; rule_set_seek(&candidates, &i); i++) {
        const KindRule *rule = &catalogue_tables.kind_rules[i];
        if (!decides(&rule->rule, &subject))
            continue;
        if (rule->confidence == CONFIDENCE_HIGH || is_plainly_an_error(&subject))
            return (Classification){kind_at(rule->kind), rule->confidence};
        break;
    }
    return (Classification){KIND(other), CONFIDENCE_LOW};
}
