#include "ui/panels/state/label_scheme.hpp"

#include <QLocale>

#include <algorithm>

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

bool isInRanges(double value, std::span<const LabelRange> ranges) {
  return std::ranges::any_of(ranges,
                             [value](const LabelRange& range) { return value >= range.low && value <= range.high; });
}

/// A typed 0.1 means the nearest value of the file's type.
double asStored(double typed, const Image& image) {
  return image.isSinglePrecision ? static_cast<float>(typed) : typed;
}

std::vector<LabelRange> asStored(std::vector<LabelRange> ranges, const Image& image) {
  for (LabelRange& range : ranges) range = {asStored(range.low, image), asStored(range.high, image)};
  return ranges;
}

/// The first few differ in lightness too, since a thin phase between two others is hard to see by its hue alone.
QColor defaultLabelColour(std::size_t index) {
  constexpr std::array<std::size_t, 4> kFirst{0, 1, 19, 13};
  return render::distinctColour(index < kFirst.size() ? kFirst[index] : index < 13 ? index : index + 1);
}

bool labelConducts(double label, const Settings& settings, const Image& image) {
  const std::vector<LabelValue>& conductivities = settings.scan.conductivities;
  if (!conductivities.empty()) {
    return std::ranges::any_of(conductivities, [&](const LabelValue& entry) {
      return asStored(entry.label, image) == label && entry.value > 0;
    });
  }
  return settings.read.labels.empty() ? label != 0 : isInRanges(label, asStored(settings.read.labels, image));
}

}  // namespace

QString labelKey(double value) { return QString::number(value, 'g', QLocale::FloatingPointShortest); }

QString ShownLabel::title() const { return name.isEmpty() ? numberText(value, 7) : name; }

const ShownLabel* LabelScheme::labelOf(double value) const {
  if (std::isnan(value)) return nullptr;
  if (level) return &labels[value < *level ? 0 : 1];
  return ranges.empty() ? find(value) : &labels[isInRanges(value, ranges) ? 1 : 0];
}

const ShownLabel* LabelScheme::find(double label) const {
  const auto found = std::ranges::find(labels, label, &ShownLabel::value);
  return found != labels.end() ? &*found : nullptr;
}

QString LabelScheme::titleOf(double label) const {
  const ShownLabel* known = find(label);
  return known != nullptr ? known->title() : numberText(label, 7);
}

LabelScheme labelSchemeOf(const Document& document, const ViewOptions& viewOptions) {
  if (!document.structure() || !document.structure()->image) return {};
  const ImageData& data = *document.structure()->image;
  const Image& image = *data.image;
  const Settings settings = document.solvedSettings();

  LabelScheme scheme;
  if (const auto& threshold = settings.scan.threshold) {
    scheme.level = threshold->value ? asStored(*threshold->value, image) : data.otsuLevel;
    scheme.labels = {{0, QObject::tr("dark")}, {1, QObject::tr("bright")}};
  } else if (!data.isGreyscale) {
    for (const double value : data.values) scheme.labels.push_back({value});
  } else if (!settings.read.labels.empty()) {
    scheme.ranges = asStored(settings.read.labels, image);
    scheme.labels = {{0, QObject::tr("the rest")}, {1, QObject::tr("chosen")}};
  }
  for (std::size_t index = 0; index < scheme.labels.size(); ++index) {
    ShownLabel& label = scheme.labels[index];
    const auto chosen = viewOptions.labels.find(labelKey(label.value));
    const LabelStyle style = chosen != viewOptions.labels.end() ? chosen->second : LabelStyle{};
    if (!style.name.isEmpty()) label.name = style.name;
    label.colour = style.colour.isValid() ? style.colour : defaultLabelColour(index);
    label.conducts = scheme.ranges.empty() ? labelConducts(label.value, settings, image) : index == 1;
  }
  return scheme;
}

}  // namespace meander
