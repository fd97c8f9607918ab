#include "ui/panels/study/study_table.hpp"

#include <QRegularExpression>

#include <algorithm>
#include <cstring>
#include <set>

#include "core/model/catalogue/columns.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// These describe a sample, whatever the axis.
const QStringList kDescriptors{"timestep", "porosity", "solid_fraction", "density", "atoms", "probe", "cutoff"};

const RowColumn* columnNamed(const QString& name) {
  static const auto kByName = [] {
    std::map<QString, const RowColumn*> byName;
    for (const RowColumn& column : rowColumns()) byName[qs(column.name)] = &column;
    return byName;
  }();
  const auto found = kByName.find(name);
  return found != kByName.end() ? found->second : nullptr;
}

double numberIn(const Row& row, const QString& name) {
  const RowColumn* column = columnNamed(name);
  return column != nullptr ? numberOf(column->value(row)) : kNoValue;
}

/// The results worth comparing: the tortuosities first. Not what tells of the solver, or belongs to another column.
QStringList comparableColumns() {
  static const QRegularExpression kLeftOut(
      "^(frame|timestep|iterations|residual|current_mismatch|slab|(bottom|top)_atoms|voxels?(_.)?|sigma_._.)$|_(error|"
      "extrapolated)$");
  QStringList names;
  for (const RowColumn& column : rowColumns()) {
    if (!qs(column.name).contains(kLeftOut)) names << qs(column.name);
  }
  std::ranges::stable_partition(names, [](const QString& name) { return name.contains("conductivity"); });
  std::ranges::stable_partition(names, [](const QString& name) { return name.startsWith("tau_"); });
  return names;
}

/// A line for each frame and label, and one for each failure or for what is still to come.
std::vector<StudyLine> linesOf(const Study::Sample& sample, const StudyResults& results, Boundary boundary) {
  const StudyLine blank{.sample = sample.id, .title = sample.title, .frame = sample.saved.frame};
  std::vector<StudyLine> lines;
  const Row* last = nullptr;
  std::set<std::string> labels;
  const std::vector<Row> rows = results.rowsOf(sample);
  for (const Row& row : rows) {
    if (last == nullptr || last->frame != row.frame || last->labels != row.labels) lines.push_back(blank);
    last = &row;
    labels.insert(row.labels);
    lines.back().frame = row.frame;
    lines.back().label = qs(row.labels);
    if (row.which.boundary == boundary) lines.back().rows[row.which.axis] = row;
  }
  for (StudyLine& line : lines) {
    if (labels.size() == 1) line.label.clear();
  }
  const StudyResults::OfSample* known = results.of(sample);
  if (known != nullptr) {
    for (const auto& [frame, failure] : known->failures) {
      lines.push_back(blank);
      lines.back().frame = frame;
      lines.back().failure = failure;
    }
  }
  std::ranges::stable_sort(lines, {}, &StudyLine::frame);
  if (lines.empty()) {
    lines.push_back(blank);
    lines.back().pending = true;
  }
  return lines;
}

/// Numbers in names count by their values.
bool comesBefore(const QString& a, const QString& b) {
  return ::strverscmp(a.toLower().toUtf8().constData(), b.toLower().toUtf8().constData()) < 0;
}

void sortLines(StudyTable& table, const TableOptions& options) {
  const QString& key = options.sortedBy;
  const bool isText = key == StudyTable::kSample || key == StudyTable::kLabel || key == StudyTable::kNote;
  const auto textOf = [&](const StudyLine& line) {
    return key == StudyTable::kSample ? line.title : key == StudyTable::kLabel ? line.label : line.doubts().value(0);
  };
  const auto numberOf = [&](const StudyLine& line) {
    if (key == StudyTable::kSettings) return line.otherSettings ? 1.0 : 0.0;
    if (key == "frame") return static_cast<double>(line.frame);
    const auto axis = static_cast<int>(QStringList{"x", "y", "z"}.indexOf(key));
    return axis >= 0 ? line.value(table.quantity, axis) : line.value(key);
  };
  std::ranges::stable_sort(table.lines, [&](const StudyLine& a, const StudyLine& b) {
    if (isText) return options.descending ? comesBefore(textOf(b), textOf(a)) : comesBefore(textOf(a), textOf(b));
    const double first = numberOf(a);
    const double second = numberOf(b);
    // Lines without a value come last either way.
    if (std::isnan(first) || std::isnan(second)) return !std::isnan(first);
    return options.descending ? first > second : first < second;
  });
}

}  // namespace

double StudyLine::value(const QString& column, int axis) const {
  if (!rows[axis]) return kNoValue;
  const double limit = numberIn(*rows[axis], column + "_extrapolated");
  return std::isnan(limit) ? numberIn(*rows[axis], column) : limit;
}

double StudyLine::error(const QString& column, int axis) const {
  return rows[axis] ? numberIn(*rows[axis], column + "_error") : kNoValue;
}

double StudyLine::value(const QString& column) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (const double found = value(column, axis); !std::isnan(found)) return found;
  }
  return kNoValue;
}

QStringList StudyLine::doubts() const {
  QStringList doubts;
  if (!failure.isEmpty()) doubts << failure;
  for (const std::optional<Row>& row : rows) {
    if (!row) continue;
    for (const Notice& notice : row->notices) {
      if (notice.level == Notice::Level::Warning) doubts << qs(notice.text);
    }
  }
  doubts.removeDuplicates();
  return doubts;
}

StudyTable::StudyTable(const Study& study, const StudyResults& results) {
  const TableOptions& options = study.tableOptions();
  std::set<Boundary> boundaries;
  std::set<std::string> units;
  for (const Study::Sample& sample : study.samples()) {
    if (results.of(sample) == nullptr) continue;
    for (const Row& row : results.of(sample)->rows) {
      boundaries.insert(row.which.boundary);
      if (!row.lengthUnit.empty()) units.insert(row.lengthUnit);
    }
  }
  hasBothBoundaries = boundaries.size() > 1;
  boundary = boundaries.size() == 1 ? *boundaries.begin() : options.boundary.value_or(Boundary::Electrodes);
  mixesUnits = units.size() > 1;
  if (units.size() == 1) lengthUnit = qs(*units.begin());

  for (const Study::Sample& sample : study.samples()) {
    const bool otherSettings = study.hasOtherSettings(sample);
    for (StudyLine& line : linesOf(sample, results, boundary)) {
      line.otherSettings = otherSettings;
      hasFrames = hasFrames || line.frame > 0;
      hasLabels = hasLabels || !line.label.isEmpty();
      lines.push_back(std::move(line));
    }
  }
  static const QStringList kComparable = comparableColumns();
  for (const QString& name : kComparable) {
    const auto hasValue = [&](const StudyLine& line) { return !std::isnan(line.value(name)); };
    if (name == quantity || std::ranges::any_of(lines, hasValue)) quantities << name;
  }
  if (quantities.contains(options.quantity)) quantity = options.quantity;
  for (const QString& name : kDescriptors) {
    std::set<double> values;
    for (const StudyLine& line : lines) {
      if (const double value = line.value(name); !std::isnan(value)) values.insert(value);
    }
    if (values.size() > 1) descriptors << name;
  }
  if (!options.sortedBy.isEmpty()) sortLines(*this, options);
}

std::vector<int> StudyTable::order() const {
  std::vector<int> ids;
  std::set<int> seen;
  for (const StudyLine& line : lines) {
    if (seen.insert(line.sample).second) ids.push_back(line.sample);
  }
  return ids;
}

QString StudyTable::nameOf(const StudyLine& line) const {
  const auto isOtherFrame = [&](const StudyLine& other) {
    return other.sample == line.sample && other.frame != line.frame;
  };
  QString name = line.title;
  if (std::ranges::any_of(lines, isOtherFrame)) name += QObject::tr(", frame %1").arg(line.frame);
  if (!line.label.isEmpty()) name += QObject::tr(", label %1").arg(line.label);
  return name;
}

}  // namespace meander
