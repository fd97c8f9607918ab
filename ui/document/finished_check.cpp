#include "ui/document/finished_check.hpp"

#include <QCryptographicHash>

#include <cmath>

namespace meander {
namespace {

/// Without the settings that only choose the cases, or compare them with another sample.
Settings checkedPartOf(Settings settings) {
  settings.axis.reset();
  settings.boundary.reset();
  settings.bulkFile.clear();
  return settings;
}

/// For values without padding.
template <class Values>
void addToHash(QCryptographicHash& hash, const Values& values) {
  const auto bytes = std::as_bytes(std::span(values));
  hash.addData(QByteArray::number(bytes.size()) + ':');
  hash.addData(QByteArrayView(bytes.data(), std::ssize(bytes)));
}

void addToHash(QCryptographicHash& hash, const Labels& labels) {
  for (const std::string& name : labels.names) addToHash(hash, name);
  addToHash(hash, labels.index);
}

}  // namespace

bool FinishedCheck::concerns(std::size_t otherFrame, const Settings& otherSettings, Case which) const {
  return frame == otherFrame && report.which == which && checkedPartOf(settings) == checkedPartOf(otherSettings);
}

bool FinishedCheck::belongsTo(const Row& row, const Settings& rowSettings) const {
  constexpr double kBackendsDifferBy = 1e-5;
  if (!concerns(row.frame, rowSettings, row.which)) return false;
  if (!tauFactor || !row.tauFactor) return tauFactor == row.tauFactor;
  return std::abs(*tauFactor - *row.tauFactor) <= kBackendsDifferBy * *tauFactor;
}

std::string frameDigestOf(Analyzer& analyzer) {
  const Frame& frame = analyzer.frame();
  QCryptographicHash hash(QCryptographicHash::Md5);
  addToHash(hash, frame.positions);
  addToHash(hash, frame.ids);
  addToHash(hash, frame.types);
  addToHash(hash, frame.radii);
  addToHash(hash, frame.bonds);
  addToHash(hash, frame.bondConductances);
  for (const AtomType& type : frame.typeTable) {
    for (const std::string& word : {type.name, type.element, type.label}) addToHash(hash, word);
  }
  for (const Column& column : frame.extras.columns) {
    addToHash(hash, column.name);
    std::visit([&hash](const auto& values) { addToHash(hash, values); }, column.values);
  }
  if (const auto& cell = frame.cell) {
    addToHash(hash, std::array{cell->origin, cell->vectors.x, cell->vectors.y, cell->vectors.z});
    addToHash(hash, std::array{cell->periodic.x, cell->periodic.y, cell->periodic.z});
  }
  addToHash(hash, frame.shrinkWrapped);
  addToHash(hash, frame.lengthUnit);
  if (frame.isVolume()) {
    const std::shared_ptr<const Volume> volume = analyzer.sample()->frame().volume;
    addToHash(hash, std::array{volume->counts.x, volume->counts.y, volume->counts.z});
    addToHash(hash, volume->open);
  }
  return hash.result().toHex().toStdString();
}

}  // namespace meander
