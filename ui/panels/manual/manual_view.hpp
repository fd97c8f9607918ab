#pragma once

#include <QTextBrowser>
#include <QTimer>

#include <functional>

namespace meander {

/// Shows the manual's Markdown pages from their files, and follows the links among them. It keeps its own history,
/// since a page must be dressed before it is laid out.
class ManualView : public QTextBrowser {
 public:
  /// `turned` runs whenever another page is shown.
  explicit ManualView(std::function<void()> turned);

  /// A local file, perhaps with a heading as its fragment.
  void turnTo(const QUrl& url);
  void turnBack();
  bool canTurnBack() const { return !history_.empty(); }
  const QString& pagePath() const { return path_; }

  /// Marks every place that holds `words`, and goes to the first or, with `next`, to the next.
  void mark(const QString& words, bool next = false);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  struct Place {
    QString path;
    int scrolled = 0;
  };

  void follow(const QUrl& link);
  void load(const QString& path);
  void fitImages(QTextDocument& page) const;

  std::function<void()> turned_;
  QString path_;
  std::vector<Place> history_;
  QTimer resized_;
};

}  // namespace meander
