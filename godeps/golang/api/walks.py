"""Finds the types that declarations show to an importer.

An exported type stands for itself, so what its own members show is not counted again. An alias
stands for what it names, and an unexported type also for its exported members.

What each declaration shows can be quadratic in the source, as when thousands of types embed one
with thousands of methods. So there are two walks, which each leave out what their caller does not
need: one for the types that a rule asks about, and one for all declarations together.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from godeps.golang.api.exposure import NOWHERE, PARAMETER, Exposure, Instance, substituted
from godeps.golang.api.visible_mentions import Mentions
from godeps.golang.types.model import Named, Object, TypeName
from godeps.golang.types.promotion import Promotion, Provider, levels


class _Embedded(NamedTuple):
    instance: Instance
    is_settled: bool
    """This is true if nothing that it promotes is needed. Its members can still hide others."""


class _Walk(ABC):
    """Follows mentions from a declaration to all that an importer sees through them."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._needed: dict[TypeName, Mapping[Exposure, list[str]]] = {}

    @abstractmethod
    def _needs(self, mention: Exposure) -> bool:
        """Tell whether a mention matters to the caller. Once this is false, it stays so."""

    @abstractmethod
    def _is_settled(self, name: TypeName) -> bool:
        """Tell whether the walk may leave out all that an embedded type promotes."""

    def _from(self, declared: Object, seen: set[object]) -> Iterator[Exposure]:
        """Yield what a declaration shows. No type is looked through twice with one `seen`."""
        pending = self._mentions.of_signature(declared)
        if isinstance(declared, TypeName):
            pending += self._of_type(declared)
        while pending:
            if not self._needs(found := pending.pop()):
                continue
            yield found
            if (key := (found.target, found.is_shown, found.has_values, found.promotes)) in seen:
                continue
            seen.add(key)
            behind = [*self._of_members(found.target)] if found.promotes else []
            if self._mentions.is_seen_through(found):
                behind += self._of_type(found.target, is_mentioned=True)
            pending += (m.reached_at(found.site) for m in behind)

    def _of_type(self, name: TypeName, is_mentioned: bool = False) -> Iterable[Exposure]:
        mentions, has_members = self._mentions.of_definition(name, is_mentioned)
        return [*mentions, *self._of_members(name)] if has_members else mentions

    def _of_members(self, name: TypeName) -> Iterator[Exposure]:
        """Yield what the exported fields and methods show, promoted ones included."""
        providers: list[Provider[_Embedded]] = []
        start = _Embedded(Instance(Exposure("", name, NOWHERE), {}), False)
        for level in levels(start, self._embedded_in, _origin):
            if all(provider.owner.is_settled for provider in level):
                break
            providers += level
        promotion = Promotion(providers, lambda at: self._mentions.of_members(_type_of(at)).names)
        for provider in (provider for provider in providers if not provider.owner.is_settled):
            instance, holder = provider.owner.instance, _type_of(provider.owner)
            for link in self._mentions.of_members(holder).links:
                yield from substituted(link, instance)
            for mention, names in self._still_needed(holder).items():
                if any(promotion.provider_of(member) is provider for member in names):
                    yield from substituted(mention, instance)

    def _embedded_in(self, outer: _Embedded) -> Iterator[_Embedded]:
        for name, written in self._mentions.of_members(_type_of(outer)).embedded:
            arguments = {
                position: tuple({m: 0 for one in some for m in substituted(one, outer.instance)})
                for position, some in written.items()
            }
            is_settled = outer.is_settled or (
                self._is_settled(name.target)
                and not any(self._needs(m) for some in arguments.values() for m in some)
            )
            yield _Embedded(Instance(substituted(name, outer.instance)[0], arguments), is_settled)

    def _still_needed(self, name: TypeName) -> Mapping[Exposure, list[str]]:
        """Return the needed mentions in a type's members. The rest are not looked at again."""
        before = self._needed.get(name, self._mentions.of_members(name).mentions)
        self._needed[name] = {
            mention: names
            for mention, names in before.items()
            if mention.target is PARAMETER or self._needs(mention)
        }
        return self._needed[name]


class Leads:
    """Tells which types may show a wanted one, through any number of others.

    It ignores that members hide each other. So it may say yes wrongly, but visits each type once.
    """

    def __init__(
        self,
        mentions: Mentions,
        is_wanted: Callable[[TypeName], bool],
        also_through: Callable[[Exposure], bool] = lambda _: False,
    ) -> None:
        """`also_through` accepts more mentions to follow than those that show other types."""
        self._mentions, self._is_wanted, self._also_through = mentions, is_wanted, also_through
        self._leading: dict[TypeName, bool] = {}

    def start_at(self, start: TypeName) -> bool:
        """Answer for this type, and remember the answer for each that it leads to."""
        if start in self._leading:
            return self._leading[start]
        self._leading[start] = False
        reached, leading, reached_from = [start], [], defaultdict(list)
        for name in reached:
            for mention, passes_on in self._mentions.in_declaration(name):
                target = mention.target
                if self._is_wanted(target):
                    leading.append(name)
                elif passes_on or self._mentions.leads_on(mention) or self._also_through(mention):
                    reached_from[target].append(name)
                    if target not in self._leading:
                        self._leading[target] = False
                        reached.append(target)
                    elif self._leading[target]:
                        leading.append(name)
        for name in leading:
            self._leading[name] = True
            leading += reached_from.pop(name, ())
        return self._leading[start]


class ExposuresOfWanted(_Walk):
    """Finds what each declaration shows of some types, and goes only where one may be found."""

    def __init__(self, mentions: Mentions, is_wanted: Callable[[TypeName], bool]) -> None:
        super().__init__(mentions)
        self._is_wanted = is_wanted
        self._leads = Leads(mentions, is_wanted)

    def of(self, declared: Object) -> Iterator[Exposure]:
        """Yield the mentions of wanted types that a declaration shows. Some may come twice."""
        return (m for m in self._from(declared, set()) if m.is_shown and self._is_wanted(m.target))

    def _needs(self, mention: Exposure) -> bool:
        if mention.is_shown and self._is_wanted(mention.target):
            return True
        return self._mentions.leads_on(mention) and self._leads.start_at(mention.target)

    def _is_settled(self, name: TypeName) -> bool:
        return not self._leads.start_at(name)

    def _of_type(self, name: TypeName, is_mentioned: bool = False) -> Iterable[Exposure]:
        return () if self._is_settled(name) else super()._of_type(name, is_mentioned)


class JointExposures(_Walk):
    """Finds what several declarations show together, without telling which shows what."""

    def __init__(self, mentions: Mentions, declarations: Iterable[Object]) -> None:
        super().__init__(mentions)
        self._declarations = dict.fromkeys(declarations)
        self.found: set[Exposure] = set()
        """A mention in the standard library may lack some of the sites that lead to it."""
        seen: set[object] = set()
        for declared in self._declarations:
            for mention in self._from(declared, seen):
                self.found.add(mention)

    def _needs(self, mention: Exposure) -> bool:
        return mention not in self.found

    def _is_settled(self, name: TypeName) -> bool:
        """Whatever one of the declarations promotes, it also shows when its own turn comes."""
        return name in self._declarations


def _type_of(embedded: _Embedded) -> TypeName:
    return embedded.instance.name.target


def _origin(embedded: _Embedded) -> object:
    """An alias has the members of the type that it stands for."""
    found = _type_of(embedded).type()
    return found.name if isinstance(found, Named) else found
