"""House rules that a preset fills in."""

from collections.abc import Mapping

from scorekeeper.engine.options import Preset, Setting
from scorekeeper.forms.fields import Field, FlagField
from scorekeeper.forms.house import HouseForm

_NO_PRESET = "none"


class PresetForm(HouseForm):
    preset = Field(default="default")
    applied = Field()
    """The preset that the options' fields were last seen to match, or `_NO_PRESET`."""

    def apply_preset(self, presets: Mapping[str, Preset], usual: Mapping[str, Setting]) -> None:
        """Put the rules in force into the options' fields, and select the preset that they match.

        JavaScript does the same at each tap. Without it, a newly chosen preset gets here alone.
        An option that a script left out is as in `usual`.
        """
        defaults = {name: option.written(option.default) for name, option in self.options.items()}
        self._fill_in({name: usual[name] for name in self._left_out()})
        chosen, before = self.preset.text, self.applied.text
        if chosen in presets and chosen != before:
            if before == _NO_PRESET:
                self._fill_in(defaults)
            elif before in presets:  # an option that was edited along with the choice stays
                old = presets[before].changes
                self._fill_in(
                    {name: defaults[name] for name in old if self[name].data == old[name]}
                )
            self._fill_in(presets[chosen].changes)
        in_force = {name: self[name].data for name in self.options}
        matches = [key for key, each in presets.items() if {**defaults, **each.changes} == in_force]
        selected = chosen if chosen in matches else next(iter(matches), None)
        self.preset.process_data(selected)
        self.applied.process_data(selected or _NO_PRESET)

    def _left_out(self) -> list[str]:
        """A script may leave out all the options, or any that is not a tick box."""
        empty = [name for name in self.options if not self.was_sent(name)]
        if len(empty) == len(self.options):
            return empty
        return [name for name in empty if not isinstance(self[name], FlagField)]

    def _fill_in(self, settings: Mapping[str, Setting]) -> None:
        for name, value in settings.items():
            self[name].process(None, value)
