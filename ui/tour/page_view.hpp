#pragma once

#include <QLabel>
#include <QScrollArea>

#include "ui/tour/tour.hpp"

namespace meander::tour {

/// The current page's text, formulas, plot and question.
class PageView : public QScrollArea {
 public:
  PageView(Tour& tour, const QObject& commands);

  void refresh();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// What decides the widgets; their contents follow the facts.
  struct Outline {
    const Page* page = nullptr;
    const Page* obstacle = nullptr;
    std::vector<const Block*> blocks;
    std::optional<int> choice;
    bool ownFile = false;

    bool operator==(const Outline&) const = default;
  };

  void rebuild();
  QWidget* widgetOf(const Block& block);
  /// `html` is asked again at each refresh.
  QLabel* liveLabel(const QString& name, const std::function<QString()>& html);
  QWidget* formulaOf(const Block& block);
  QWidget* questionOf(const Block& block);
  QWidget* obstacleOf(const Page& obstacle);
  QWidget* plot();
  QWidget* chapterList();
  QString html(const QString& text) const;
  QString tableHtml(const Block& block) const;
  QString listingHtml() const;
  QString verdictHtml(const Block& block) const;
  QColor colourOf(const QString& term) const;

  Tour& tour_;
  const QObject& commands_;  ///< The parent of the window's actions.
  Outline outline_;
  Facts facts_;
  std::vector<std::function<void()>> updates_;
};

}  // namespace meander::tour
