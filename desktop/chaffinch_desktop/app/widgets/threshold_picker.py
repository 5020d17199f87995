"""Three named presets, a slider and a spin box that all edit one threshold."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QDoubleSpinBox, QRadioButton, QSlider, QWidget

from chaffinch_desktop.app.widgets.charts import (
    MAX_SCALE_PROBABILITY,
    position_to_probability,
    probability_to_position,
)
from chaffinch_desktop.app.widgets.layout import create_column, create_row
from chaffinch_desktop.app.widgets.text import Label
from chaffinch_engine.types.settings import MIN_THRESHOLD
from chaffinch_engine.types.thresholds import ThresholdPreset

_SLIDER_STEPS = 120


class ThresholdPicker(QWidget):
    threshold_picked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._threshold: float | None = None
        titles = {
            ThresholdPreset.AGGRESSIVE: self.tr("Catch more spam"),
            ThresholdPreset.BALANCED: self.tr("Balanced (recommended)"),
            ThresholdPreset.CAUTIOUS: self.tr("Protect good mail"),
        }
        self._buttons = {preset: QRadioButton(title) for preset, title in titles.items()}
        self._button_group = QButtonGroup(self)
        for index, button in enumerate(self._buttons.values()):
            self._button_group.addButton(button, index)
        self._button_group.idClicked.connect(
            lambda index: self.threshold_picked.emit([*titles][index].threshold)
        )
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setMaximum(_SLIDER_STEPS)
        self._slider.setAccessibleName(self.tr("Threshold"))
        self._slider.valueChanged.connect(self._on_slider_moved)
        self._spin_box = QDoubleSpinBox(decimals=2, suffix="%")
        self._spin_box.setKeyboardTracking(False)
        self._spin_box.setRange(MIN_THRESHOLD * 100, MAX_SCALE_PROBABILITY * 100)
        self._spin_box.setAccessibleName(self.tr("Exact threshold"))
        self._spin_box.valueChanged.connect(
            lambda percent: self.threshold_picked.emit(round(percent / 100, 4))
        )
        prompt = Label(self.tr("How sure must Chaffinch be before it moves a message to Junk?"))
        slider_row = create_row(self._slider, self._spin_box, stretched=self._slider)
        presets = create_column(*self._buttons.values(), spacing=2)
        controls = create_row(presets, slider_row, spacing=24, stretched=slider_row)
        self.setLayout(create_column(prompt, controls, spacing=4))

    def show_threshold(self, threshold: float) -> None:
        """Display `threshold` without emitting `threshold_picked`."""
        has_changed, self._threshold = threshold != self._threshold, threshold
        with QSignalBlocker(self._slider), QSignalBlocker(self._spin_box):
            if has_changed or not self._spin_box.hasFocus():  # do not overwrite text being typed
                self._spin_box.setValue(threshold * 100)
            if threshold != _step_to_threshold(self._slider.value()):
                self._slider.setValue(round(probability_to_position(threshold) * _SLIDER_STEPS))
        self._button_group.setExclusive(False)  # an exclusive group cannot be cleared
        for preset, button in self._buttons.items():
            button.setChecked(preset.threshold == threshold)
        self._button_group.setExclusive(True)

    def _on_slider_moved(self, step: int) -> None:
        self.threshold_picked.emit(_step_to_threshold(step))


def _step_to_threshold(step: int) -> float:
    probability = position_to_probability(step / _SLIDER_STEPS)
    return round(probability, 2 if probability < 0.9 else 3 if probability < 0.99 else 4)
