#include "ui/panels/sidebar/doubts.hpp"

#include "core/analysis/checks/grid_check.hpp"
#include "core/model/catalogue/columns.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

std::optional<double> numberIn(const Row& row, const std::string& name) {
  const auto column = std::ranges::find(rowColumns(), name, &RowColumn::name);
  const Value value = column != rowColumns().end() ? column->value(row) : Value();
  return std::holds_alternative<double>(value) ? std::optional(std::get<double>(value)) : std::nullopt;
}

}  // namespace

QIcon Doubts::icon() const {
  if (!sentences.isEmpty()) return iconOf(Message::Level::Warning);
  return checkSummary.isEmpty() ? QIcon() : themedIcon("check", "accent");
}

QString Doubts::text() const {
  QStringList lines = sentences;
  if (!checkSummary.isEmpty() && !lines.contains(checkSummary)) lines << checkSummary;
  return lines.join('\n');
}

Doubts doubtsAbout(const Row& row, const Document& document) {
  Doubts doubts;
  const auto add = [&doubts](std::span<const Notice> notices) {
    for (const Notice& notice : notices) {
      if (notice.level == Notice::Level::Warning) doubts.sentences << asSentence(messageOf(notice).text);
    }
  };
  add(row.notices);
  if (const auto& structure = document.structure()) {
    add(structure->frame->notices);
    add(structure->sample->notices());
  }
  for (const CheckReport& report : document.checksOfRows()) {
    if (report.which != row.which || report.findings.empty()) continue;
    add(std::span(report.findings).last(1));
    doubts.checkSummary = asSentence(messageOf(report.findings.back()).text);
  }
  doubts.sentences.removeDuplicates();
  return doubts;
}

std::optional<QString> estimateText(const Row& row, const std::string& column) {
  const std::optional<double> error = numberIn(row, column + "_error");
  std::optional<double> value = numberIn(row, column + "_extrapolated");
  if (!value) value = numberIn(row, column);
  if (!value || !error) return std::nullopt;
  // An error at the level of rounding would ask for a dozen decimals.
  if (!(*error > 1e-6 * std::abs(*value))) return numberText(*value, 5);
  return qs(withError({*value, *error}));
}

}  // namespace meander
