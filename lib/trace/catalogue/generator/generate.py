"""Turn the catalogue into C: `generate.py KINDS_FOLDER TABLES.c EXAMPLES.c DEPFILE`.

TABLES.c defines what tables.h declares, and EXAMPLES.c what examples.h does.
"""
import re
import sys
from pathlib import Path
from typing import Collection, Iterable

from model import TIERS, Case, Catalogue, Fix, Kind, Rule, Variant
from pattern import Mistake, Pattern

MAX_RULES = 4096  # as in prefilter.h


def c_string(text: str) -> str:
    """A question mark is escaped too, lest it form a trigraph."""
    plain = set(range(ord(" "), ord("~") + 1)) - set(b'"\\?')
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in text.encode()) + '"'


def c_str(text: str) -> str:
    return f"S_INIT({c_string(text)})"


def c_struct(*fields: object) -> str:
    return "{" + ", ".join(str(field).lower() if isinstance(field, bool) else str(field) for field in fields) + "}"


def c_array(element: str, items: Iterable[str]) -> str:
    """Two fields: the items and their count."""
    rows = list(items)
    return f"({element} const[]){{\n" + ",\n".join(rows) + f"}}, {len(rows)}" if rows else "NULL, 0"


def c_strings(texts: Iterable[str]) -> str:
    return c_array("const char *", map(c_string, texts))


def c_rule_set(numbers: Iterable[int]) -> str:
    words = {0: 0}
    for number in numbers:
        words[number // 64] = words.get(number // 64, 0) | 1 << number % 64
    used = sum(1 << i for i, word in words.items() if word)
    return c_struct(f"{used:#x}u", c_struct(*(f"[{i}] = {word:#x}u" for i, word in sorted(words.items()))))


def c_prefilter(patterns: list[Pattern | None]) -> str:
    if len(patterns) > MAX_RULES:
        raise Mistake(f"more than {MAX_RULES} rules: raise MAX_RULES in generate.py and prefilter.h")
    by_rule = list(enumerate(pattern.literals if pattern else [] for pattern in patterns))
    literals = (c_struct(c_str(text), True, rule) for rule, texts in by_rule for text in texts)
    unfiltered = (rule for rule, texts in by_rule if not texts)
    return c_struct("&(LiteralSet)" + c_struct(c_array("Literal", literals)), c_rule_set(unfiltered))


class Tables:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.regex_numbers: dict[str, int] = {}
        self.fact_numbers = {key: number for number, key in enumerate(catalogue.facts.specs)}

    def regex(self, pattern: Pattern | None) -> str:
        if not pattern:
            return "NULL"
        return f"&regexes[{self.regex_numbers.setdefault(pattern.source, len(self.regex_numbers))}]"

    def regexes(self, patterns: list[Pattern]) -> str:
        return c_struct(c_array("Regex *", map(self.regex, patterns)))

    def rule(self, rule: Rule) -> str:
        return c_struct(self.regex(rule.text), self.regex(rule.frame), self.regex(rule.unless))

    def extractors(self, rules: list[Rule]) -> str:
        def extractor(rule: Rule) -> str:
            captures = (c_struct(group, self.fact_numbers[key]) for key, group in rule.captures().items())
            return c_struct(self.rule(rule), c_array("Capture", captures))

        return c_struct(c_array("Extractor", map(extractor, rules)))

    def circumstances(self, names: Collection[str]) -> str:
        known = self.catalogue.circumstances
        return f"{sum(1 << number for number, each in enumerate(known) if each.name in names):#x}u"

    def variant(self, variant: Variant) -> str:
        return c_struct(self.circumstances(variant.when), c_strings(variant.advice))

    def case(self, case: Case) -> str:
        action = f"ACTION_{(case.action or 'unknown').upper()}"
        condition = [self.rule(case.rule), self.circumstances(case.when), c_str(case.fact or ""), c_str(case.value)]
        return c_struct(*condition, c_str(case.say), case.is_alone, bool(case.action), action)

    def kind(self, number: int, kind: Kind) -> str:
        names = map(c_string, (kind.id, kind.family, kind.title))
        texts = c_strings(kind.advice), c_strings(kind.wordings())
        traits = " | ".join(f"TRAIT_{trait.upper()}" for trait in kind.traits) or "0"
        action = f"ACTION_{kind.action.upper()}"
        public = c_struct(number, *names, action, kind.is_gpu_matter, kind.is_symptom, traits, *texts)
        cases = c_array("Case", map(self.case, kind.cases))
        variants = c_array("Variant", map(self.variant, kind.variants))
        return c_struct(public, self.extractors(kind.extractors), cases, variants)

    def fix(self, number: int, fix: Fix) -> str:
        kinds = c_array("uint16_t", (str(self.catalogue.kinds.index(kind)) for kind in fix.kinds))
        return c_struct(c_struct(number, c_string(fix.id), c_string(fix.title)), kinds, self.regexes(fix.unless))

    def fact_fields(self) -> dict[str, str]:
        facts = self.catalogue.facts
        specs = (
            c_struct(c_string(spec.key), f"FACT_{spec.type.replace('bytes', 'integer').upper()}",
                     c_string(spec.description))
            for spec in facts.specs.values()
        )
        packages = (c_struct(c_str(module), c_str(package)) for module, package in facts.packages.items())
        return {
            "fact_specs": c_array("FactSpec", specs),
            "common_extractors": self.extractors(facts.extractors),
            "packages": c_array("Package", packages),
        }

    def kind_fields(self) -> dict[str, str]:
        kinds = self.catalogue.kinds
        ranked = [
            (rule, kinds.index(kind), f"CONFIDENCE_{confidence.upper()}")
            for tier, confidence in TIERS.items()
            for kind in self.catalogue.precedence
            for rule in kind.rules[tier]
        ]
        return {
            "kinds": c_array("KindEntry", (self.kind(*numbered) for numbered in enumerate(kinds))),
            "kind_rules": c_array("KindRule", (c_struct(self.rule(rule), *rest) for rule, *rest in ranked)),
            "kind_prefilter": c_prefilter([rule.text for rule, _, _ in ranked]),
            "complaints": self.regexes(self.catalogue.complaints),
            "word_asides": self.regexes(self.catalogue.word_asides),
            "asides": self.regexes(self.catalogue.asides),
            "boilerplate": self.regexes(self.catalogue.boilerplate),
        }

    def circumstance_fields(self) -> dict[str, str]:
        known = self.catalogue.circumstances
        rows, rewordings = [], []
        for each in known:
            topic = self.circumstances([other.name for other in known if other.topic == each.topic])
            rows += [c_struct(self.regex(sign), self.circumstances([each.name]), topic) for sign in each.signs]
            rewordings += [c_struct(self.circumstances([each.name]), *map(c_str, pair)) for pair in each.words.items()]
        return {
            "signs": c_array("Sign", rows),
            "sign_prefilter": c_prefilter([sign for each in known for sign in each.signs]),
            "rewordings": c_array("Rewording", rewordings),
            "rewording_prefilter": c_prefilter([Pattern(re.escape(usual)) for each in known for usual in each.words]),
        }

    def line_fields(self) -> dict[str, str]:
        lines = self.catalogue.lines
        exact = [rule for kind in self.catalogue.precedence for rule in kind.rules["patterns"] if not rule.frame]
        rules = [Rule(alarm) for alarm in lines.alarms] + exact
        sought = [rule.text for rule in rules] + [*lines.marks, *lines.levels, *self.catalogue.boilerplate]
        return {
            "line_rules": c_array("Rule", map(self.rule, rules)),
            "alarm_count": str(len(lines.alarms)),
            "line_prefilter": c_prefilter(sought),
            "cues": self.regexes(lines.cues),
            "details": self.regexes(lines.details),
            "marks": self.regexes(lines.marks),
            "levels": self.regexes(lines.levels),
            "failures": self.regexes(lines.failures),
            "harmless": self.regexes(lines.harmless),
        }

    def fix_fields(self) -> dict[str, str]:
        fixes = self.catalogue.fixes
        rules = [(pattern, number) for number, fix in enumerate(fixes) for pattern in fix.patterns]
        return {
            "fixes": c_array("FixEntry", (self.fix(*numbered) for numbered in enumerate(fixes))),
            "fix_rules": c_array("FixRule", (c_struct(self.regex(pattern), number) for pattern, number in rules)),
            "fix_prefilter": c_prefilter([pattern for pattern, _ in rules]),
        }

    def source(self) -> str:
        fields = self.kind_fields() | self.fact_fields() | self.line_fields() | self.fix_fields()
        fields |= self.circumstance_fields()
        regexes = "".join(f"{{{c_string('(?i)' + source)}}},\n" for source in self.regex_numbers)
        values = "".join(f".{name} = {value},\n" for name, value in fields.items())
        numbers = "".join(f"const uint16_t kind_number_{k.id} = {n};\n" for n, k in enumerate(self.catalogue.kinds))
        return (
            '#include "trace/catalogue/tables.h"\n\n'
            f"STATIC_REGEX regexes[] = {{\n{regexes}}};\n\nconst Tables catalogue_tables = {{\n{values}}};\n"
            f"{numbers}"
        )


def examples_source(catalogue: Catalogue) -> str:
    lists = {
        "kind_examples": [(kind.id, each.text, each.frame) for kind in catalogue.kinds for each in kind.examples],
        "failing_lines": [(kind, line, "") for kind, line in catalogue.lines.failing],
        "marked_lines": [("", line, "") for line in catalogue.lines.marked],
        "healthy_lines": [("none", line, "") for line in catalogue.lines.healthy],
        "fix_examples": [(fix.id, answer, "") for fix in catalogue.fixes for answer in fix.examples],
    }
    source = '#include "trace/catalogue/examples.h"\n\n'
    for name, rows in lists.items():
        examples = c_array("CatalogueExample", (c_struct(*map(c_str, row)) for row in rows))
        source += f"const CatalogueExamples {name} = {c_struct(examples)};\n"
    return source


def depfile(target: Path, folder: Path) -> str:
    """The folder itself is listed, because adding a file changes it."""
    paths = (str(path).replace(" ", "\\ ") for path in [folder, *sorted(folder.glob("*.toml"))])
    return f"{target}: {' '.join(paths)}\n"


def main() -> None:
    folder, tables, examples, dependencies = map(Path, sys.argv[1:])
    try:
        catalogue = Catalogue(folder)
        tables.write_text(Tables(catalogue).source())
    except Mistake as mistake:
        sys.exit(f"catalogue: {mistake}")
    examples.write_text(examples_source(catalogue))
    dependencies.write_text(depfile(tables, folder))


if __name__ == "__main__":
    main()
