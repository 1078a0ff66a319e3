"""Writes types and values in a form that two revisions of a program can be compared by.

It is `TypeText.canonical` with a marked id for each name of a type, so it does not depend on what
an import is called. Unlike the objects of identity.py, it means the same in every program.
"""

import hashlib
import re
from collections.abc import Sequence

from godeps.golang.facts import AS_VALUE, Definition, Origin, TypeText
from godeps.golang.parse.numbers import NUMBER, canonical_number
from godeps.golang.stdlib.definitions import go_text
from godeps.golang.stdlib.packages import is_standard_package
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.golang.types.definitions import Defined, Definitions
from godeps.golang.types.identity import Environment
from godeps.golang.types.objects import TypeName

MARKED_ID = re.compile("«([^«»]*)»")
marked = "«{}»".format

_LITERAL = r'"(?:\\.|[^"\\])*"|`[^`]*`' + r"|'(?:\\.|[^'\\])+'"
_WORD = re.compile(rf"{_LITERAL}|{NUMBER}|\$?\w+(?:\.\w+)?")
_LITERAL_OR_NUMBER = re.compile(rf"{_LITERAL}|\b\d[\w.]*")
_SIGN = re.compile(rf"{_LITERAL}|«[^»]*»|[][(){{}}]|, | [|&=!<>]+ ")
_PARAMETER = re.compile(r"\$(\d+)")
_SYNONYMS = {"byte": "uint8", "rune": "int32"}
_MAX_DEPTH = 16
_MAX_LENGTH = 20_000
# The table of the standard library has no types of values. These are what variables mostly hold.
_STANDARD_VALUES = {
    **dict.fromkeys(["errors.New", "errors.Join", "fmt.Errorf"], "error"),
    **{
        f"time.{unit}": marked("time.Duration")
        for unit in ("Nanosecond", "Microsecond", "Millisecond", "Second", "Minute", "Hour")
    },
}
# The type that a literal gives a variable. In a mixed expression, the first that matches wins.
_DEFAULT_TYPES = {
    "bool": r"[=!]=|&&|\|\||[^<]<[^<-]|[^>]>[^>]|\b(?:true|false)\b",
    "string": r'""',
    "complex128": r"\b[\d.]+i\b",
    "float64": r"\b\d+(?:\.|e[-+]?\d)|\.\d",
    "int32": r"''",
    "int": r"\b\d",
}


class CanonicalTexts:
    """Makes the canonical texts of one program."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._packages = {package.path: package for package in definitions.program.packages}
        self._types: dict[str, TypeName] = {}
        self._aliases: dict[str, str] = {}
        self._values: dict[Defined, str] = {}
        self._constant_types: dict[Defined, str] = {}
        self._value_types: dict[Defined, str] = {}

    def of_type(self, text: TypeText, env: Environment, arguments: Sequence[str] = ()) -> str:
        """Return a type's canonical text. `arguments` take the place of its type parameters."""
        if not env.file:
            found = go_text(text.canonical, lambda name: self._standard_name(name, env))
        else:
            ids = {}
            for use in text.uses:
                if target := self._definitions.resolve(use, env):
                    self._types[target.id] = target
                    ids[f"{use.qualifier}.{use.name}".removeprefix(".")] = marked(target.id)

            def spelled(word: re.Match[str]) -> str:
                is_length = word[0] not in ids and word.string[word.start() - 1] == "["
                return self._operand(word[0], env, 0) if is_length else ids.get(word[0], word[0])

            found = _WORD.sub(spelled, text.canonical)
        return substituted(found, arguments)

    def of_constant(self, constant: Definition, env: Environment, depth: int = 0) -> str:
        """Return a constant's value, with that of each unexported constant in it spelled out."""
        if (constant, env) not in self._values:
            self._values[constant, env] = constant.name  # A cyclic definition finds this.
            value = _WORD.sub(lambda word: self._operand(word[0], env, depth), value_of(constant))
            self._values[constant, env] = _bounded(value)
        return self._values[constant, env]

    def type_of_constant(self, constant: Definition, env: Environment, depth: int = 0) -> str:
        """Return the type that a constant has or gets from an operand, or "" for none."""
        if constant.type.text:
            return self.of_type(constant.type, env)
        if (constant, env) not in self._constant_types:
            self._constant_types[constant, env] = ""  # A cyclic definition finds this.
            origins = constant.origins if depth < _MAX_DEPTH else ()
            types = (self._operand_type(origin, constant, env, depth + 1) for origin in origins)
            self._constant_types[constant, env] = next(filter(None, types), "")
        return self._constant_types[constant, env]

    def type_of_value(self, value: Definition, env: Environment, depth: int = 0) -> str:
        """Return the type of a function, variable or constant.

        Expressions are not type-checked. Where the source at hand does not tell the type, the
        name that the value comes from stands for it, after a question mark, or else the expression.
        """
        if value.type.text:
            return self.of_type(value.type, env)
        if (value, env) not in self._value_types:
            self._value_types[value, env] = "?"
            origins = value.origins if depth < _MAX_DEPTH else ()
            types = [self._origin_type(origin, value, env, depth + 1) for origin in origins]
            # A named type wins over the default type of an untyped constant beside it.
            types.sort(key=lambda found: (not found, found in _DEFAULT_TYPES))
            known = next(iter(types), "") or _default_type(value.value)
            pointer = "*" * value.value.startswith("&")
            self._value_types[value, env] = pointer + (known or self._unknown_type(value, env))
        return self._value_types[value, env]

    def without_aliases(self, canonical: str, depth: int = 0) -> str:
        """Replace each alias by what it stands for. The text may come from another revision."""
        return _bounded(MARKED_ID.sub(lambda found: self._behind(found[1], depth), canonical))

    def type_called(self, node_id: str) -> TypeName | None:
        """Return the type with this id, if the program or the standard library may have it."""
        path, _, name = node_id.rpartition(".")
        if package := self._packages.get(path):
            return TypeName(path, name, package) if name in package.types else None
        standard = TypeName(path, name, None, True) if is_standard_package(path) else None
        return self._types.get(node_id, standard)

    def _behind(self, node_id: str, depth: int) -> str:
        if node_id not in self._aliases:
            self._aliases[node_id] = marked(node_id)
            name = self.type_called(node_id) if depth < _MAX_DEPTH else None
            is_alias = name and self._definitions.scopes.is_alias(name)
            if name and is_alias and (defined := self._definitions.of_type(name)):
                alias, env = defined
                if alias.type.text and not alias.type_parameters.text:
                    text = self.of_type(alias.type, env)
                    self._aliases[node_id] = self.without_aliases(text, depth + 1)
                elif not (alias.type.text or alias.members):
                    is_any = self._definitions.scopes.underlying_kind(name) == "interface"
                    self._aliases[node_id] = "any" if is_any else "struct{}"
        return self._aliases[node_id]

    def _standard_name(self, written: str, env: Environment) -> str:
        if written in PREDECLARED:
            return _SYNONYMS.get(written, written)
        return marked(written if "." in written else f"{env.path}.{written}")

    def _operand(self, word: str, env: Environment, depth: int) -> str:
        """Return the canonical text of one word of a constant expression."""
        if re.fullmatch(NUMBER, word):
            return canonical_number(word)
        qualifier, _, name = word.rpartition(".")
        if not (name.isidentifier() and (qualifier or "_").isidentifier()):
            return word
        path, found = self._look_up(qualifier, name, env)
        if found and found[0].keyword == "const" and not name[0].isupper() and depth < _MAX_DEPTH:
            value = self.of_constant(*found, depth + 1)
            return value if _WORD.fullmatch(value) else f"({value})"
        return marked(f"{path}.{name}") if path else _SYNONYMS.get(word, word)

    def _operand_type(self, origin: Origin, value: Definition, env: Environment, depth: int) -> str:
        """Return the type that a name gives a constant, or "" if it gives none that is known."""
        found = self._look_up(origin[0], origin[1], env)[1]
        if found and found[0].keyword == "const":
            return self.type_of_constant(*found, depth)
        known = self._origin_type(origin, value, env, depth)
        return "" if known.startswith("?") else known

    def _origin_type(self, origin: Origin, value: Definition, env: Environment, depth: int) -> str:
        """Return the type that a name in a value gives it, or "" for one such as `true`."""
        qualifier, name, _, result = origin
        path, found = self._look_up(qualifier, name, env)
        assert env.package
        assert env.file
        scope = self._definitions.scopes.of(env.package, env.file)
        if not path:
            if qualifier or name not in PREDECLARED:
                return {"len": "int", "cap": "int"}.get(name, "")
            return _SYNONYMS.get(name, name)
        if result >= 0 and scope.resolve_quietly(qualifier, name, AS_VALUE):
            return marked(f"{path}.{name}")
        if not found:
            return _STANDARD_VALUES.get(f"{path}.{name}") or f"? {marked(f'{path}.{name}')}"
        own = self.type_of_value(*found, depth)
        if result < 0:
            return own
        results = _results(own)
        if result < len(results) and "$" not in results[result]:
            return results[result]
        return self._unknown_type(value, env)

    def _unknown_type(self, value: Definition, env: Environment) -> str:
        """Let an expression stand for its type. Of a literal in it, only the type counts."""
        text = _LITERAL_OR_NUMBER.sub(lambda literal: _default_type(literal[0]), value.value)
        text = re.sub(r"\bfunc\([^()]*\)", "func()", text)  # Parameters may be renamed.
        return f"? {self.of_constant(value._replace(value=text), env)}"

    def _look_up(self, qualifier: str, name: str, env: Environment) -> tuple[str, Defined | None]:
        """Return the path of the package that has a name, or "", and the definition if at hand."""
        assert env.package
        assert env.file
        candidates = self._definitions.scopes.of(env.package, env.file).candidate_packages(
            qualifier
        )
        for imported in candidates:
            if imported.package and (
                found := self._definitions.in_package(imported.package).get(name)
            ):
                return imported.path, found
        return candidates[0].path if qualifier and candidates else "", None


def value_of(constant: Definition) -> str:
    """Return the text of a constant's value, with a number in place of `iota`."""
    return _WORD.sub(lambda w: str(constant.iota) if w[0] == "iota" else w[0], constant.value)


def split(canonical: str, separator: str = ", ") -> list[str]:
    """Split a text at the separators that are in no brackets."""
    parts, start, depth = [], 0, 0
    for sign in _SIGN.finditer(canonical):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if sign[0] == separator and not depth:
            parts.append(canonical[start : sign.start()])
            start = sign.end()
    return [*parts, canonical[start:]]


def _results(function: str) -> list[str]:
    """Return the result types in a function's canonical text, or none if it is no function."""
    depth = 0
    for sign in _SIGN.finditer(function) if function.startswith("func(") else ():
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if not depth:
            results = function[sign.end() :].strip()
            return split(results[1:-1]) if results.startswith("(") else [results]
    return []


def _default_type(value: str) -> str:
    """Return the type of a comparison or an expression of literals, or "" for anything else."""
    if any(split(value, f" {operator} ")[1:] for operator in "|| && == != < <= > >=".split()):
        return "bool"
    if re.search(r"[\w\]}][(\[]|…", bare := re.sub(_LITERAL, _emptied, value)):
        return ""
    return next((name for name, sign in _DEFAULT_TYPES.items() if re.search(sign, bare)), "")


def _emptied(literal: re.Match[str]) -> str:
    return "''" if literal[0][0] == "'" else '""'


def substituted(canonical: str, arguments: Sequence[str]) -> str:
    """Put type arguments in the place of `$0`, `$1` and so on."""
    if not arguments:
        return canonical
    by_index = {str(index): argument for index, argument in enumerate(arguments)}
    return _bounded(_PARAMETER.sub(lambda found: by_index.get(found[1], found[0]), canonical))


def _bounded(text: str) -> str:
    """Replace a long text by its digest, since each substitution can double the length."""
    return text if len(text) <= _MAX_LENGTH else hashlib.sha256(text.encode()).hexdigest()
