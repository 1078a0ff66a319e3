"""Looks up options in the places that can set them, such as the flags and the config."""

from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple, TypeVar, cast

from godeps.architecture.model import Architecture
from godeps.config.options import LEVEL, Option
from godeps.errors import GodepsError

T = TypeVar("T")


class GivenOptions(NamedTuple):
    """The options that are given together: the flags, a section of godeps.toml, or its top."""

    values: Mapping[Option[Any], Any]
    config_folder: str | None = None
    """The folder of the tree that holds the config; None for flags and arguments."""
    prefixes: Mapping[Option[Any], str] = {}
    """For the config, what a message about each option starts with: its file, line and section."""

    @classmethod
    def parse(
        cls, given: Mapping[Option[Any], object], prefix: str = "", config_folder: str | None = None
    ) -> "GivenOptions":
        """Check the values that are not None. In an error, `prefix` precedes the option's name."""
        values = {}
        for option, value in given.items():
            try:
                if value is not None:
                    values[option] = option.read(value)
            except GodepsError as error:
                raise GodepsError(f"{prefix}{option.name}: {error}") from None
        return cls(values, config_folder)


class Settings:
    """The value of each option: from the first of `given` that sets it, or else its default."""

    def __init__(self, *given: GivenOptions, architecture: Architecture | None = None) -> None:
        """`architecture` is what the config declares, or None if there is no config."""
        self._given, self._architecture = given, architecture
        self.has_config = architecture is not None
        self.flags = given[0]
        """What was given on the command line, or in the marker or table of a diagram."""

    def architecture(self, top: str) -> Architecture:
        """Return what the config declares. With no config, selectors start from `top`."""
        return self._architecture or Architecture(top)

    def __getitem__(self, option: Option[T]) -> T:
        return cast(T, self.given_with(option).values.get(option, option.default))

    def is_given(self, option: Option[Any]) -> bool:
        return option in self.given_with(option).values

    def is_meant(self, option: Option[Any]) -> bool:
        """Tell whether it is given for this level. The config's is not for a `--level` flag."""
        given = self.given_with(option)
        is_in_config = given is not self.flags and given.config_folder is not None
        return bool(given.values) and not (is_in_config and LEVEL in self.flags.values)

    def with_flags(self, values: Mapping[Option[Any], Any]) -> "Settings":
        """Return these settings as if some more flags had been given."""
        settings = copy(self)
        settings.flags = self.flags._replace(values={**self.flags.values, **values})
        settings._given = tuple(settings.flags if g is self.flags else g for g in self._given)
        return settings

    def overriding(self, values: Mapping[Option[Any], Any]) -> "Settings":
        """Return these settings with some values replaced. `flags` stays as it was given."""
        settings = copy(self)
        settings._given = GivenOptions(values), *self._given
        return settings

    def given_with(self, *wanted: Option[Any]) -> GivenOptions:
        """Return the first `GivenOptions` that sets any of these, or else an empty one."""
        setting = (given for given in self._given if not given.values.keys().isdisjoint(wanted))
        return next(setting, GivenOptions({}))
