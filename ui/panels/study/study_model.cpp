#include "ui/panels/study/study_model.hpp"

#include <algorithm>

#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

QStringList keysOf(const StudyTable& table) {
  QStringList keys{StudyTable::kSample};
  if (table.hasFrames) keys << "frame";
  if (table.hasLabels) keys << StudyTable::kLabel;
  keys << "x" << "y" << "z";
  if (std::ranges::any_of(table.lines, &StudyLine::otherSettings)) keys << StudyTable::kSettings;
  keys += table.descriptors;
  if (std::ranges::any_of(table.lines, [](const StudyLine& line) { return !line.doubts().isEmpty(); }))
    keys << StudyTable::kNote;
  return keys;
}

QString cellNumber(double value) {
  if (std::isnan(value)) return {};
  const bool isCount = value == std::round(value) && std::abs(value) >= 1000 && std::abs(value) < 1e15;
  return isCount ? countText(static_cast<std::int64_t>(value)) : numberText(value, 4);
}

}  // namespace

void StudyModel::display(StudyTable table, int shownSample, std::size_t shownFrame) {
  const QStringList keys = keysOf(table);
  // A reset would lose the place that the user has scrolled to.
  const bool resets = keys != keys_ || table.lines.size() < table_.lines.size();
  const bool grows = !resets && table.lines.size() > table_.lines.size();
  if (resets) beginResetModel();
  if (grows) beginInsertRows({}, rowCount(), static_cast<int>(table.lines.size()) - 1);
  table_ = std::move(table);
  keys_ = keys;
  shownSample_ = shownSample;
  shownFrame_ = shownFrame;
  if (grows) endInsertRows();
  if (resets) return endResetModel();
  if (rowCount() > 0) emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
  emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int StudyModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.lines.size());
}

int StudyModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(keys_.size());
}

bool StudyModel::holdsText(int column) const {
  return QStringList{StudyTable::kSample, StudyTable::kSettings, StudyTable::kNote}.contains(keys_[column]);
}

QString StudyModel::textOf(const StudyLine& line, int column) const {
  const QString& key = keys_[column];
  if (key == StudyTable::kSample) return line.title;
  if (key == StudyTable::kLabel) return line.label;
  if (key == StudyTable::kSettings) return line.otherSettings ? QObject::tr("differ") : QObject::tr("as shown");
  if (key == StudyTable::kNote) return line.doubts().isEmpty() ? QString() : asSentence(line.doubts().front());
  if (key == "frame") return QString::number(line.frame);
  const int axis = axisOf(column);
  const QString& name = axis < 0 ? key : table_.quantity;
  QString text = cellNumber(axis < 0 ? line.value(name) : line.value(name, axis));
  if (text.isEmpty()) {
    if (axis < 0) return {};
    return line.pending ? QStringLiteral("…") : line.lacksPath(axis) ? QObject::tr("no path") : QStringLiteral("–");
  }
  if (axis >= 0 && line.error(name, axis) > 0) text += " ± " + numberText(line.error(name, axis), 2);
  if (table_.mixesUnits) {
    const Row& row = **std::ranges::find_if(line.rows, [](const auto& any) { return any.has_value(); });
    text = (text + ' ' + columnUnit(name.toStdString(), row.lengthUnit)).trimmed();
  }
  return text;
}

QString StudyModel::helpOf(const StudyLine& line, int column) const {
  if (keys_[column] == StudyTable::kSettings && line.otherSettings)
    return plainToolTip(QObject::tr("This sample has other settings than the shown one."));
  QStringList sentences;
  for (const QString& doubt : line.doubts()) sentences << asSentence(doubt);
  return plainToolTip(sentences.join('\n'), table_.nameOf(line));
}

QVariant StudyModel::data(const QModelIndex& index, int role) const {
  const StudyLine& line = table_.lines[index.row()];
  const int column = index.column();
  switch (role) {
    case Qt::DisplayRole:
      return textOf(line, column);
    case Qt::ToolTipRole:
      return helpOf(line, column);
    case Qt::TextAlignmentRole:
      return QVariant::fromValue(Qt::AlignVCenter | (holdsText(column) ? Qt::AlignLeft : Qt::AlignRight));
    case Qt::DecorationRole:
      if (column > 0 || line.doubts().isEmpty()) return {};
      return iconOf(line.failure.isEmpty() ? Message::Level::Warning : Message::Level::Error);
    case Qt::ForegroundRole:
      return axisOf(column) >= 0 && std::isnan(line.value(table_.quantity, axisOf(column))) ? themeColour("muted")
                                                                                            : QVariant();
    case Qt::BackgroundRole:
      return line.sample == shownSample_ && line.frame == shownFrame_ ? themeColour("tint") : QVariant();
    default:
      return {};
  }
}

QVariant StudyModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section >= keys_.size()) return {};
  if (role == Qt::TextAlignmentRole)
    return QVariant::fromValue(Qt::AlignVCenter | (holdsText(section) ? Qt::AlignLeft : Qt::AlignRight));
  if (role != Qt::DisplayRole) return {};
  const QString& key = keys_[section];
  if (key == StudyTable::kSample) return QObject::tr("Sample");
  if (key == StudyTable::kSettings) return QObject::tr("Settings");
  if (axisOf(section) >= 0) return QObject::tr("Along %1").arg(key);
  return columnLabel(key.toStdString(), table_.lengthUnit.toStdString());
}

}  // namespace meander
