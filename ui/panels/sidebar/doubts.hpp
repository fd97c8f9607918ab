#pragma once

#include <QIcon>

#include "ui/document/document.hpp"

namespace meander {

/// How far the numbers of one row can be trusted.
struct Doubts {
  QStringList sentences;  ///< The warnings on the row, its frame and its check.
  QString checkSummary;   ///< Empty unless it has been checked.

  /// A warning sign, a tick for a check that found nothing, or no icon.
  QIcon icon() const;
  /// For a tooltip; each sentence on a line.
  QString text() const;
};

/// `row` is one of the document's.
Doubts doubtsAbout(const Row& row, const Document& document);

/// The value of a column as it should be reported: after a grid check its limit, and with its error where it has one.
/// Empty where it has neither.
std::optional<QString> estimateText(const Row& row, const std::string& column);

}  // namespace meander
