#include "core/analysis/runs/table_average.hpp"

#include "core/analysis/common/table_building.hpp"

namespace meander {
namespace {

bool holdsText(const Column& column) { return std::holds_alternative<Labels>(column.values); }

std::vector<std::span<const double>> numbersIn(const Table& table) {
  std::vector<std::span<const double>> columns;
  for (const Column& column : table.columns) {
    if (!holdsText(column)) columns.emplace_back(std::get<std::vector<double>>(column.values));
  }
  return columns;
}

std::string textsIn(const Table& table) {
  std::string texts;
  for (const Column& column : table.columns) {
    if (holdsText(column)) texts += std::get<Labels>(column.values)[0] + '\n';
  }
  return texts;
}

/// At a real index. Beyond the ends, the line through the outermost two values goes on.
double valueAt(std::span<const double> values, double index) {
  const double nearest = std::clamp(std::round(index), 0.0, static_cast<double>(values.size() - 1));
  if (values.size() == 1 || std::abs(index - nearest) < 1e-9) return values[static_cast<std::size_t>(nearest)];
  const double below = std::clamp(std::floor(index), 0.0, static_cast<double>(values.size() - 2));
  const auto k = static_cast<std::size_t>(below);
  return std::lerp(values[k], values[k + 1], index - below);
}

}  // namespace

void TableAverage::add(const Table& table) {
  if (table.rowCount() < (matching_ == Matching::SameShare ? 1U : 2U)) return;
  auto group = std::ranges::find(groups_, textsIn(table), [](const Group& known) { return textsIn(known.layout); });
  if (group == groups_.end())
    group = groups_.insert(group, {table, std::vector<Bin>(table.rowCount(), Bin(numbersIn(table).size()))});
  if (matching_ == Matching::Distribution) {
    addDistribution(table, *group);
  } else {
    addInterpolated(table, *group);
  }
}

void TableAverage::addInterpolated(const Table& table, Group& group) const {
  const auto columns = numbersIn(table);
  const std::span<const double> places = columns.front();
  const std::span<const double> wanted = numbersIn(group.layout).front();
  const auto count = static_cast<double>(places.size());
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    const double index = matching_ == Matching::SamePlace
                             ? (wanted[k] - places[0]) / (places[1] - places[0])
                             : (static_cast<double>(k) + 0.5) / static_cast<double>(wanted.size()) * count - 0.5;
    if (index > count - 0.5) break;
    group.bins[k].front().add(valueAt(places, index));
    for (std::size_t column = 1; column < columns.size(); ++column) {
      const double value = valueAt(columns[column], std::clamp(index, 0.0, count - 1));
      if (std::isfinite(value)) group.bins[k][column].add(value);
    }
  }
}

void TableAverage::addDistribution(const Table& table, Group& group) {
  enum : std::uint8_t { kPlace, kFraction, kDensity, kCumulative };
  const auto columns = numbersIn(table);
  // Bins are centred on the multiples of their width.
  const double ownWidth = columns[kPlace][1];
  const double width = numbersIn(group.layout)[kPlace][1];
  const auto last = static_cast<double>(table.rowCount() - 1);
  // The last bin is always empty, and so tells what earlier frames had in any that follow it.
  const auto needed = static_cast<std::size_t>(std::ceil((last - 0.5) * ownWidth / width + 1.5 - 1e-9));
  while (group.bins.size() < needed) {
    Bin further = group.bins.back();
    further[kPlace] = {};
    group.bins.push_back(std::move(further));
  }
  double below = 0;
  for (std::size_t k = 0; k < group.bins.size(); ++k) {
    const double index = (static_cast<double>(k) + 0.5) * width / ownWidth - 0.5;
    const double cumulative =
        index < 0 ? (1 + 2 * index) * columns[kCumulative][0] : valueAt(columns[kCumulative], std::min(index, last));
    Bin& bin = group.bins[k];
    bin[kPlace].add(static_cast<double>(k) * width);
    bin[kFraction].add(cumulative - below);
    bin[kDensity].add((cumulative - below) / width);
    bin[kCumulative].add(cumulative);
    below = cumulative;
  }
}

std::vector<Table> TableAverage::tables() const {
  std::vector<Table> all;
  for (const Group& group : groups_) {
    Table table;
    Table errors;
    std::size_t place = 0;
    for (const Column& column : group.layout.columns) {
      if (holdsText(column)) {
        const std::string& text = std::get<Labels>(column.values)[0];
        table.columns.push_back({column.name, Labels{{text}, std::vector<std::int32_t>(group.bins.size())}});
        continue;
      }
      addColumn(table, column.name, group.bins, [&](const Bin& bin) { return bin[place].mean(); });
      if (place > 0)
        addColumn(errors, column.name + "_error", group.bins, [&](const Bin& bin) { return bin[place].error(); });
      ++place;
    }
    std::ranges::move(errors.columns, std::back_inserter(table.columns));
    addColumn(table, "frames", group.bins, [](const Bin& bin) { return bin[1].count(); });
    all.push_back(std::move(table));
  }
  return all;
}

}  // namespace meander
