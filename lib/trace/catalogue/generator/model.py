"""Reads the catalogue's TOML files, and rejects every mistake that can be seen without running the C."""
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Collection, Iterator

from pattern import Mistake, Pattern
from table import Table, check_exemplified, check_known, check_literals, check_names, opened, short_or_table, within

ACTIONS = ("unknown", "fix_code", "fix_environment", "check_node", "retry")
FACT_TYPES = ("integer", "bytes", "boolean", "string", "integers", "strings")
TIERS = {"patterns": "high", "hints": "medium", "guesses": "low"}
MAX_CIRCUMSTANCES = 64  # the bits of a CircumstanceSet
SHARED_FILES = ("circumstances", "facts", "fixes", "lines", "precedence", "remedies")  # the others are families
HEADER = Path(__file__).parent.parent / "catalogue.h"
TRAITS = [name.lower() for name in re.findall(r"TRAIT_(\w+) =", HEADER.read_text())]
PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Example:
    def __init__(self, entry: Any) -> None:
        table = short_or_table(entry, "text frame")
        self.text: str = table.get("text", str)
        self.frame: str = table.get("frame", str, "")


@dataclass
class Rule:
    text: Pattern | None = None
    frame: Pattern | None = None
    unless: Pattern | None = None

    @staticmethod
    def read(entry: Any) -> "Rule":
        table = short_or_table(entry, "text frame unless")
        rule = Rule(table.pattern("text"), table.pattern("frame"), table.pattern("unless"))
        if not rule.text and not rule.frame:
            raise Mistake("a rule needs a 'text' or a 'frame'")
        return rule

    def __str__(self) -> str:
        return " in ".join(f"'{pattern.source}'" for pattern in (self.text, self.frame) if pattern)

    def holds(self, example: Example) -> bool:
        return (
            (not self.text or self.text.matches(example.text))
            and (not self.frame or self.frame.matches(example.frame))
            and not (self.unless and self.unless.matches(example.text))
        )

    def captures(self) -> dict[str, int]:
        """Facts come from the text, or from the frames if the rule names no text."""
        pattern = self.text or self.frame
        return dict(pattern.regex.groupindex) if pattern else {}


class FactSpec:
    def __init__(self, key: str, entry: Any) -> None:
        table = Table(entry, "type description")
        self.key = key
        self.type = table.choice("type", FACT_TYPES)
        self.description: str = table.get("description", str)
        if (self.type == "bytes") != key.endswith("_bytes"):
            raise Mistake("a key ends in _bytes exactly when its type is bytes")


class Circumstance:
    def __init__(self, name: str, topic: str, entry: Any) -> None:
        table = Table(entry, "signs words examples")
        self.name = name
        self.topic = topic
        self.signs = table.patterns("signs")
        self.words = table.mapping("words")
        check_exemplified(self.signs, table.strings("examples"))
        check_literals(self.signs)


@dataclass
class Names:
    """What a kind may refer to."""

    facts: Collection[str]
    circumstances: Collection[str]


class Variant:
    """What a kind's general advice becomes in some circumstances."""

    def __init__(self, entry: Any, names: Names) -> None:
        table = Table(entry, "when advice")
        self.when = table.strings("when")
        self.advice = table.strings("advice")
        check_known(self.when, names.circumstances, "circumstance")
        if not self.when or not self.advice:
            raise Mistake("a variant needs 'when' and 'advice'")


class Case:
    """Advice for some errors of a kind."""

    def __init__(self, entry: Any, names: Names) -> None:
        table = Table(entry, "when text frame unless fact is say alone action")
        self.when = table.strings("when")
        check_known(self.when, names.circumstances, "circumstance")
        self.rule = Rule(table.pattern("text"), table.pattern("frame"), table.pattern("unless"))
        self.value: str = table.get("is", str, "")
        self.fact = table.choice("fact", names.facts) if self.value or "fact" in table.content else None
        if self.fact and not self.value:
            raise Mistake("'fact' needs an 'is'")
        self.say: str = table.get("say", str)
        self.is_alone: bool = table.get("alone", bool, False)
        self.action = table.choice("action", ACTIONS) if "action" in table.content else None
        check_known(PLACEHOLDER.findall(self.say), names.facts, "fact")


class Kind:
    def __init__(self, name: str, family: str, entry: Any, names: Names, family_traits: list[str]) -> None:
        table = Table(entry, f"title action gpu symptom traits {' '.join(TIERS)} facts advice case variant examples")
        self.id = name
        self.family = family
        self.title: str = table.get("title", str)
        self.action = table.choice("action", ACTIONS)
        self.is_gpu_matter: bool = table.get("gpu", bool, False)
        self.is_symptom: bool = table.get("symptom", bool, False)
        self.traits = family_traits + table.strings("traits")
        check_known(self.traits, TRAITS, "trait")
        self.rules = {tier: [Rule.read(rule) for rule in table.get(tier, list, [])] for tier in TIERS}
        self.extractors = read_extractors(table.get("facts", list, []), names.facts)
        self.advice = table.strings("advice")
        self.cases = [Case(case, names) for case in table.get("case", list, [])]
        self.variants = [Variant(variant, names) for variant in table.get("variant", list, [])]
        self.examples = [Example(example) for example in table.get("examples", list, [])]
        self.check()

    def check(self) -> None:
        if not self.advice:
            raise Mistake("it has no advice")
        if any(map(PLACEHOLDER.search, self.advice + [line for each in self.variants for line in each.advice])):
            raise Mistake("advice that quotes a fact belongs in a case")
        check_names([name for variant in self.variants for name in variant.when], "circumstance")
        rules = [rule for tier in self.rules.values() for rule in tier]
        check_literals(rule.text for rule in rules if rule.text)
        for rule in rules + self.extractors:
            if not any(map(rule.holds, self.examples)):
                raise Mistake(f"no example matches {rule}")

    def wordings(self) -> list[str]:
        """The examples that show, with no frame, how a library words such an error."""
        exact = self.rules["patterns"]
        return [each.text for each in self.examples if any(rule.holds(Example(each.text)) for rule in exact)]


def read_extractors(entries: list[Any], facts: Collection[str]) -> list[Rule]:
    rules = [Rule.read(entry) for entry in entries]
    for rule in rules:
        if not rule.captures():
            raise Mistake(f"{rule} captures no fact")
        check_known(rule.captures(), facts, "fact")
    return rules


class Facts:
    def __init__(self, content: Any) -> None:
        table = Table(content, "keys anywhere packages")
        self.specs: dict[str, FactSpec] = {}
        for key, entry in table.get("keys", dict).items():
            with within(key):
                self.specs[key] = FactSpec(key, entry)
        check_names(list(self.specs), "fact")
        self.extractors = read_extractors(table.get("anywhere", list), self.specs)
        self.packages = table.mapping("packages")


class Lines:
    def __init__(self, content: Any, kinds: Collection[str]) -> None:
        table = Table(content, "alarms cues details marks levels failures harmless healthy failing marked")
        self.alarms = table.patterns("alarms")
        self.cues = table.patterns("cues")
        self.details = table.patterns("details")
        self.marks = table.patterns("marks")
        self.levels = table.patterns("levels")
        self.failures = table.patterns("failures")
        self.harmless = table.patterns("harmless")
        self.healthy = table.strings("healthy")
        failing = Table(table.get("failing", dict), " ".join(kinds))
        self.failing = [(kind, line) for kind in failing.content for line in failing.strings(kind)]
        check_exemplified(self.alarms + self.cues + self.details, [line for _, line in self.failing])
        check_exemplified(self.harmless, self.healthy)
        self.marked = table.strings("marked")
        check_exemplified(self.marks + self.levels + self.failures, self.marked)
        check_literals(self.alarms + self.marks + self.levels)


class Fix:
    def __init__(self, entry: Any, kinds: list[Kind]) -> None:
        table = Table(entry, "id title kinds patterns unless examples")
        self.id: str = table.get("id", str)
        with within(self.id):
            self.title: str = table.get("title", str)
            names = table.strings("kinds")
            check_known(names, {kind.id for kind in kinds} | {kind.family for kind in kinds}, "kind or family")
            self.kinds = [kind for kind in kinds if kind.id in names or kind.family in names]
            self.patterns = table.patterns("patterns")
            self.unless = table.patterns("unless")
            self.examples = table.strings("examples")
            if not self.patterns or not self.examples:
                raise Mistake("it needs patterns and examples")


def read_circumstances(topics: Any) -> list[Circumstance]:
    circumstances = []
    for topic in topics:
        for name, entry in Table(topics, " ".join(topics)).get(topic, dict).items():
            with within(name):
                circumstances.append(Circumstance(name, topic, entry))
    check_names([each.name for each in circumstances], "circumstance")
    if len(circumstances) > MAX_CIRCUMSTANCES:
        raise Mistake(f"there are more than {MAX_CIRCUMSTANCES} circumstances")
    return circumstances


def read_family(path: Path, names: Names) -> Iterator[Kind]:
    with opened(path) as content:
        traits = Table({"traits": content.pop("traits", [])}, "traits").strings("traits")
        for name, entry in content.items():
            with within(name):
                kind = Kind(name, path.stem, entry, names, traits)
            yield kind


def read_order(order: list[str], kinds: list[Kind]) -> list[Kind]:
    by_id = {kind.id: kind for kind in kinds}
    check_names(order, "kind")
    check_known(order, by_id, "kind")
    for kind in kinds:
        if kind.id not in order and any(kind.rules.values()):
            raise Mistake(f"'{kind.id}' of {kind.family}.toml needs a place in the order")
    return [by_id[name] for name in order]


def give_traits(table: Table, kinds: list[Kind]) -> None:
    by_id = {kind.id: kind for kind in kinds}
    for trait in table.content:
        check_known(table.strings(trait), by_id, "kind")
        for name in table.strings(trait):
            by_id[name].traits.append(trait)


class Catalogue:
    def __init__(self, folder: Path) -> None:
        with opened(folder / "facts.toml") as content:
            self.facts = Facts(content)
        with opened(folder / "circumstances.toml") as content:
            self.circumstances = read_circumstances(content)
        names = Names(self.facts.specs, [each.name for each in self.circumstances])
        families = [path for path in sorted(folder.glob("*.toml")) if path.stem not in SHARED_FILES]
        self.kinds = [kind for path in families for kind in read_family(path, names)]
        ids = [kind.id for kind in self.kinds]
        check_names(ids, "kind")
        with opened(folder / "precedence.toml") as content:
            table = Table(content, "order complaints word_asides asides boilerplate")
            self.precedence = read_order(table.strings("order"), self.kinds)
            self.complaints = table.patterns("complaints")
            self.word_asides = table.patterns("word_asides")
            self.asides = table.patterns("asides")
            self.boilerplate = table.patterns("boilerplate")
            examples = [each.text for k in self.kinds for each in k.examples]
            check_exemplified(self.word_asides + self.asides + self.boilerplate, examples)
        with opened(folder / "lines.toml") as content:
            self.lines = Lines(content, ids)
        if (folder / "remedies.toml").exists():
            with opened(folder / "remedies.toml") as content:
                give_traits(Table(content, "narrow miscellaneous dated"), self.kinds)
        self.fixes: list[Fix] = []
        if (folder / "fixes.toml").exists():
            with opened(folder / "fixes.toml") as content:
                self.fixes = [Fix(entry, self.kinds) for entry in Table(content, "fix").get("fix", list)]
                check_names([fix.id for fix in self.fixes], "fix")
