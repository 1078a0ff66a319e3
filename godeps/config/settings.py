"""Looks up options in the places that can set them, such as the flags and the config."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast

from godeps.architecture.model import Architecture
from godeps.config.options import Option
from godeps.errors import GodepsError

T = TypeVar("T")


class Layer(NamedTuple):
    """The options set in one place: the flags, a section of godeps.toml, or its top."""

    values: Mapping[Option[Any], Any]
    config_folder: str | None = None
    """The folder of the tree that holds the config; None for flags and arguments."""
    architecture: Architecture | None = None
    """The top of godeps.toml carries what the file declares about the project's structure."""
    places: Mapping[Option[Any], str] = {}
    """For the config, what a message about each option starts with: its file, line and section."""

    @classmethod
    def parse(
        cls, given: Mapping[Option[Any], object], prefix: str = "", config_folder: str | None = None
    ) -> "Layer":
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
    """The value of each option: from the first layer that sets it, or else its default."""

    def __init__(self, *layers: Layer) -> None:
        self._layers = layers

    @property
    def flags(self) -> Layer:
        return self._layers[0]

    def architecture(self, top: str) -> Architecture:
        """Return what the config declares. With no config, selectors start from `top`."""
        for layer in self._layers:
            if layer.architecture and layer.config_folder is not None:
                return layer.architecture._replace(folder=layer.config_folder)
        return Architecture(top)

    def __getitem__(self, option: Option[T]) -> T:
        return cast(T, self.layer_with(option).values.get(option, option.default))

    def overriding(self, values: Mapping[Option[Any], Any]) -> "Settings":
        """Return these settings with some values replaced."""
        return Settings(Layer(values), *self._layers)

    def layer_with(self, *wanted: Option[Any]) -> Layer:
        """Return the first layer that sets any of these options, or else an empty one."""
        setting = (layer for layer in self._layers if not layer.values.keys().isdisjoint(wanted))
        return next(setting, Layer({}))
