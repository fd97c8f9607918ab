#include "ui/panels/study/study_plot.hpp"

#include <QRegularExpression>

#include <algorithm>
#include <set>

#include "core/io/file_names.hpp"
#include "core/model/catalogue/columns.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

const QString kNumberInName = "number_in_name";

/// For each line, where the titles differ in one number and in nothing else, as "T300.dump" and "T450.dump" do.
std::vector<double> numbersInNames(const StudyTable& table) {
  std::vector<io::NumberedName> names;
  std::set<std::size_t> varying;
  for (const StudyLine& line : table.lines) {
    // A folder's number counts too.
    const auto& name =
        names.emplace_back(QString(line.title).replace('/', ' ').toStdString(), io::NumberedName::Numbers::Reals);
    if (name.texts != names.front().texts) return {};
    for (std::size_t field = 0; field < name.numbers.size(); ++field) {
      if (name.numbers[field] != names.front().numbers[field]) varying.insert(field);
    }
  }
  if (varying.size() != 1) return {};
  std::vector<double> numbers;
  numbers.reserve(names.size());
  for (const io::NumberedName& name : names) numbers.push_back(qs(name.numbers[*varying.begin()]).toDouble());
  return numbers;
}

bool runsOverFrames(const StudyTable& table) {
  std::map<int, std::size_t> frames;
  return std::ranges::any_of(table.lines, [&](const StudyLine& line) {
    return frames.emplace(line.sample, line.frame).first->second != line.frame;
  });
}

std::vector<double> placesOf(const StudyTable& table, const QString& abscissa) {
  if (abscissa == kNumberInName) return numbersInNames(table);
  std::vector<double> places;
  for (const StudyLine& line : table.lines) {
    if (abscissa == StudyTable::kSample) {
      places.push_back(static_cast<double>(places.size()));
    } else {
      places.push_back(abscissa == "frame" ? static_cast<double>(line.frame) : line.value(abscissa));
    }
  }
  return places;
}

/// Without the files' suffixes, unless only those tell them apart.
QStringList shortNames(const StudyTable& table) {
  static const QRegularExpression kSuffixes(R"((?<=\w)(\.[A-Za-z]\w*)+$)");
  QStringList full;
  QStringList shortened;
  for (const StudyLine& line : table.lines) {
    full << table.nameOf(line);
    shortened << QString(line.title).remove(kSuffixes) + full.back().mid(line.title.size());
  }
  return QStringList(shortened).removeDuplicates() == 0 ? shortened : full;
}

bool isLength(const QString& column) {
  return std::ranges::any_of(rowColumns(), [&](const RowColumn& known) {
    return qs(known.name) == column && known.unit.find("length") != std::string_view::npos;
  });
}

}  // namespace

QStringList abscissasOf(const StudyTable& table) {
  QStringList keys = table.descriptors;
  if (!numbersInNames(table).empty()) keys.prepend(kNumberInName);
  keys.prepend(runsOverFrames(table) ? "frame" : StudyTable::kSample);
  return keys;
}

QString abscissaTitle(const QString& key, const StudyTable& table) {
  if (key == StudyTable::kSample) return QObject::tr("Sample");
  if (key == kNumberInName) return QObject::tr("Number in the name");
  return columnLabel(key.toStdString(), table.lengthUnit.toStdString());
}

render::Plot studyPlot(const StudyTable& table, const QString& abscissa, int axis) {
  using render::Series;
  render::Plot plot{.x = {.title = abscissaTitle(abscissa, table), .wholeNumbers = abscissa == "frame"},
                    .y = {columnLabel(table.quantity.toStdString(), table.lengthUnit.toStdString())},
                    .placeholder = QObject::tr("No sample has a value yet.")};
  if (table.mixesUnits && (isLength(table.quantity) || isLength(abscissa))) {
    plot.placeholder = QObject::tr("The samples have different units of length, so this cannot go on one axis.");
    return plot;
  }
  if (abscissa == StudyTable::kSample) {
    plot.x.title.clear();
    plot.x.names = shortNames(table);
  }
  const std::vector<double> places = placesOf(table, abscissa);
  std::vector<std::size_t> rising;
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (!std::isnan(places[k])) rising.push_back(k);
  }
  std::ranges::stable_sort(rising, {}, [&](std::size_t k) { return places[k]; });

  const bool overFrames = runsOverFrames(table);
  const bool bySample = overFrames && (table.order().size() > 1 || table.hasLabels);
  const bool joined =
      overFrames ? abscissa == "frame" || abscissa == "timestep" : abscissa == kNumberInName && !table.hasLabels;
  const auto seriesNamed = [&](const QString& name) -> Series& {
    const auto found = std::ranges::find(plot.series, name, &Series::name);
    if (found != plot.series.end()) return *found;
    return plot.series.emplace_back(name, joined ? Series::Kind::LineAndPoints : Series::Kind::Points);
  };
  const auto curveOf = [&](const StudyLine& line, int along) {
    if (!bySample) return QObject::tr("along %1").arg(QChar(axisName(along)));
    return line.label.isEmpty() ? line.title : QObject::tr("%1, label %2").arg(line.title, line.label);
  };
  // Side by side, the points of one sample do not hide each other.
  const double step = abscissa == StudyTable::kSample ? 0.12 : 0;
  double foot = kInfinity;
  for (int along = 0; along < 3; ++along) {
    for (const std::size_t k : rising) {
      const StudyLine& line = table.lines[k];
      if (bySample && along != axis) continue;
      Series& series = seriesNamed(curveOf(line, along));
      series.x.push_back(places[k] + step * (along - 1));
      series.y.push_back(line.value(table.quantity, along));
      series.errors.push_back(line.error(table.quantity, along));
      foot = std::fmin(foot, series.y.back());
    }
  }
  // An axis keeps its colour, whichever others have values.
  for (std::size_t k = 0; k < plot.series.size(); ++k) plot.series[k].colour = render::distinctColour(k);
  std::erase_if(plot.series, [](const Series& series) {
    return std::ranges::all_of(series.y, [](double value) { return std::isnan(value); });
  });
  if (bySample) plot.y.title = QObject::tr("%1 along %2").arg(plot.y.title, QChar(axisName(axis)));

  // Without a path there is no value, so the mark stands at the foot of the curves.
  Series broken{QObject::tr("no path"), Series::Kind::Crosses, {}, {}, themeColour("red")};
  for (const std::size_t k : rising) {
    const StudyLine& line = table.lines[k];
    const bool hasValue = !std::isnan(bySample ? line.value(table.quantity, axis) : line.value(table.quantity));
    if (hasValue || !(bySample ? line.lacksPath(axis) : line.lacksPath(0) || line.lacksPath(1) || line.lacksPath(2)))
      continue;
    broken.x.push_back(places[k]);
    broken.y.push_back(std::isfinite(foot) ? foot : 1);
  }
  if (!broken.x.empty()) plot.series.push_back(broken);
  return plot;
}

}  // namespace meander
