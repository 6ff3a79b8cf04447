"""Reads the catalogue's TOML files, and rejects every mistake that can be seen without running the C."""
import re
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Collection, Iterable, Iterator

from pattern import GRAM_LENGTH, Mistake, Pattern

ACTIONS = ("unknown", "fix_code", "fix_environment", "check_node", "retry")
FACT_TYPES = ("integer", "bytes", "boolean", "string", "integers", "strings")
TIERS = {"patterns": "high", "hints": "medium", "guesses": "low"}
MAX_CIRCUMSTANCES = 64  # the bits of a CircumstanceSet
SHARED_FILES = ("circumstances", "facts", "fixes", "lines", "precedence", "remedies")  # the others are families
HEADER = Path(__file__).parent.parent / "catalogue.h"
TRAITS = [name.lower() for name in re.findall(r"TRAIT_(\w+) =", HEADER.read_text())]
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except (Mistake, tomllib.TOMLDecodeError, OSError) as mistake:
        raise Mistake(f"{place}: {mistake}") from None


class Table:
    """A TOML table whose values are checked as they are taken, and which may hold no other keys."""

    def __init__(self, content: Any, keys: str) -> None:
        if not isinstance(content, dict):
            raise Mistake(f"expected a table, found {content!r}")
        if unknown := content.keys() - keys.split():
            raise Mistake(f"unknown key '{min(unknown)}'; the keys here are: {keys}")
        self.content = content

    def get(self, key: str, expected: type, default: Any = None) -> Any:
        value = self.content.get(key, default)
        if not isinstance(value, expected):
            raise Mistake(f"'{key}' must be a {expected.__name__}")
        return value

    def strings(self, key: str) -> list[str]:
        values: list[str] = self.get(key, list, [])
        if not all(isinstance(value, str) and value for value in values):
            raise Mistake(f"'{key}' must list strings")
        return values

    def mapping(self, key: str) -> dict[str, str]:
        values: dict[str, str] = self.get(key, dict, {})
        if not all(name and isinstance(value, str) for name, value in values.items()):
            raise Mistake(f"'{key}' must map names to strings")
        return values

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value: str = self.get(key, str, default)
        check_known([value], choices, key)
        return value

    def pattern(self, key: str) -> Pattern | None:
        return Pattern(self.get(key, str)) if key in self.content else None

    def patterns(self, key: str) -> list[Pattern]:
        return [Pattern(source) for source in self.strings(key)]


def check_known(names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Mistake(f"there is no {what} '{name}'")


def check_names(names: list[str], what: str) -> None:
    for name in names:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise Mistake(f"the {what} '{name}' is not in snake_case")
        if names.count(name) > 1:
            raise Mistake(f"the {what} '{name}' appears twice")


def check_exemplified(patterns: list[Pattern], examples: list[str]) -> None:
    for pattern in patterns:
        if not any(map(pattern.matches, examples)):
            raise Mistake(f"no example matches '{pattern.source}'")


def check_literals(patterns: Iterable[Pattern]) -> None:
    for pattern in patterns:
        if not pattern.literals:
            raise Mistake(f"'{pattern.source}' needs {GRAM_LENGTH} plain characters in a row, in each alternative")


def short_or_table(entry: Any, keys: str) -> Table:
    """A plain string stands for `{text = ...}`."""
    return Table({"text": entry} if isinstance(entry, str) else entry, keys)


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


@contextmanager
def opened(path: Path) -> Iterator[dict[str, Any]]:
    with within(path.name):
        yield tomllib.loads(path.read_text(encoding="utf-8"))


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
            table = Table(content, "order complaints asides boilerplate")
            self.precedence = read_order(table.strings("order"), self.kinds)
            self.complaints = table.patterns("complaints")
            self.asides = table.patterns("asides")
            self.boilerplate = table.patterns("boilerplate")
            check_exemplified(self.asides + self.boilerplate, [each.text for k in self.kinds for each in k.examples])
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
