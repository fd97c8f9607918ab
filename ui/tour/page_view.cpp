#include "ui/tour/page_view.hpp"

#include <QAction>
#include <QEvent>
#include <QFontDatabase>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/render/charts/plot_view.hpp"
#include "ui/tour/formula_view.hpp"

namespace meander::tour {
namespace {

constexpr int kPlotHeight = 190;
constexpr qsizetype kListedCharacters = 50;

QWidget* cardOf(const QString& name, const QList<QWidget*>& widgets) {
  auto* card = new QFrame;
  card->setObjectName(name);
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(10, 8, 10, 9);
  for (QWidget* widget : widgets) layout->addWidget(widget);
  return card;
}

QPushButton* pushButton(const QString& name, const QString& title, const std::function<void()>& clicked) {
  auto* button = new QPushButton(withoutMnemonic(title));
  button->setObjectName(name);
  QObject::connect(button, &QPushButton::clicked, button, clicked);
  return button;
}

QString leadIn(const QString& word, const char* colour) {
  return QString("<b style='color:%1'>%2</b> ").arg(themeColour(colour).name(), word);
}

}  // namespace

PageView::PageView(Tour& tour, const QObject& commands) : tour_(tour), commands_(commands) {
  setObjectName("tourPage");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PageView::refresh() {
  facts_ = tour_.facts();
  Outline outline{&tour_.page(), tour_.obstacle(), {}, tour_.choice(), tour_.showsOwnFile()};
  if (outline.obstacle == nullptr) outline.blocks = outline.page->shownBlocks(facts_, outline.choice.has_value());
  if (outline != outline_) {
    const bool samePage = outline.page == outline_.page;
    const int scrolled = samePage ? verticalScrollBar()->value() : 0;
    const bool answered = samePage && outline.choice;
    outline_ = std::move(outline);
    rebuild();
    // Once it has been laid out.
    QTimer::singleShot(0, widget(), [this, scrolled, answered] {
      const auto* question = widget()->findChild<QWidget*>("tourQuestion");
      verticalScrollBar()->setValue(answered && question != nullptr ? question->y() - 8 : scrolled);
    });
  }
  for (const auto& update : updates_) update();
}

void PageView::rebuild() {
  updates_.clear();
  // One of its buttons may be the cause of this.
  if (QWidget* old = takeWidget()) old->deleteLater();
  auto* column = new QWidget;
  column->setObjectName("tourColumn");
  column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  // Under a style sheet, fonts are not inherited.
  column->setStyleSheet(QString("QLabel, QPushButton { font-size: %1pt } #tourTitle { font-size: %2pt }")
                            .arg(1.1 * fontInfo().pointSizeF())
                            .arg(1.45 * fontInfo().pointSizeF()));
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins(16, 12, 16, 12);
  layout->setSpacing(10);
  QLabel* title = plainLabel(outline_.page->title, "heading");
  title->setObjectName("tourTitle");
  title->setWordWrap(true);

  layout->addWidget(title);
  if (outline_.obstacle != nullptr) layout->addWidget(obstacleOf(*outline_.obstacle));
  for (const Block* block : outline_.blocks) layout->addWidget(widgetOf(*block));
  layout->addStretch();
  setWidget(column);
}

QWidget* PageView::widgetOf(const Block& block) {
  switch (block.kind) {
    case Block::Kind::Hint:
      return cardOf(
          "tourHint",
          {liveLabel("tourText", [this, &block] { return leadIn(tr("Try it."), "accent") + html(block.text); })});
    case Block::Kind::Formula:
      return formulaOf(block);
    case Block::Kind::Table:
      return cardOf("tourTable", {liveLabel("tourText", [this, &block] { return tableHtml(block); })});
    case Block::Kind::Question:
      return questionOf(block);
    case Block::Kind::Plot:
      return plot();
    case Block::Kind::Listing:
      return cardOf("tourTable", {liveLabel("tourListing", [this] { return listingHtml(); })});
    case Block::Kind::Methods:
      return cardOf("tourTable",
                    {liveLabel("tourMethods", [this] { return "<small>" + html("@methods") + "</small>"; })});
    case Block::Kind::Command:
      return pushButton("tour_" + block.items[0], block.text,
                        [this, &block] { commands_.findChild<QAction*>(block.items[0])->trigger(); });
    case Block::Kind::Chapters:
      return chapterList();
    case Block::Kind::Text:
      break;
  }
  return liveLabel("tourText", [this, &block] { return "<p style='line-height:116%'>" + html(block.text) + "</p>"; });
}

QLabel* PageView::liveLabel(const QString& name, const std::function<QString()>& html) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::RichText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  label->installEventFilter(this);
  connect(label, &QLabel::linkHovered, &tour_, &Tour::point);
  connect(label, &QLabel::linkActivated, &tour_, &Tour::pin, Qt::QueuedConnection);
  updates_.emplace_back([this, label, html] {
    label->setText(html());
    label->setEnabled(!tour_.stale());
  });
  return label;
}

bool PageView::eventFilter(QObject* watched, QEvent* event) {
  // A label does not tell when the pointer leaves a link for another widget.
  if (event->type() == QEvent::Leave && watched->inherits("QLabel")) tour_.point({});
  return QScrollArea::eventFilter(watched, event);
}

QWidget* PageView::formulaOf(const Block& block) {
  auto* view = new FormulaView;

  connect(view, &FormulaView::pointed, &tour_, &Tour::point);
  connect(view, &FormulaView::clicked, &tour_, &Tour::pin);
  updates_.emplace_back([this, view, &block] {
    view->display(fillFormula(block.text, facts_), std::bind_front(&PageView::colourOf, this), tour_.litTerm());
    view->setEnabled(!tour_.stale());
  });
  return view;
}

QWidget* PageView::questionOf(const Block& block) {
  QList<QWidget*> parts{
      liveLabel("tourText", [this, &block] { return leadIn(tr("Predict."), "amber") + html(block.text); })};
  if (outline_.choice) parts << liveLabel("tourVerdict", [this, &block] { return verdictHtml(block); });
  for (int choice = 0; choice < block.items.size() && !outline_.choice; ++choice) {
    parts << pushButton(QString("tourChoice%1").arg(choice), block.items[choice],
                        [this, choice] { tour_.answer(choice); });
  }
  return cardOf("tourQuestion", parts);
}

QWidget* PageView::obstacleOf(const Page& obstacle) {
  QList<QWidget*> parts{liveLabel(
      "tourText", [this, &obstacle] { return leadIn(obstacle.title + '.', "amber") + html(obstacle.blocks[0].text); })};
  parts << (outline_.ownFile
                ? pushButton("tourUseSample", tr("Show this chapter on the sample"), [this] { tour_.borrowSample(); })
                : pushButton("tourReset", tr("Set this page up again"), [this] { tour_.goTo(tour_.place()); }));
  return cardOf("tourObstacle", parts);
}

QWidget* PageView::plot() {
  auto* view = new render::PlotView;
  view->setObjectName("tourPlot");
  view->setFixedHeight(kPlotHeight);
  updates_.emplace_back([this, view] { view->setPlot(tour_.pageContent().plot); });
  return view;
}

QWidget* PageView::chapterList() {
  auto* list = new QWidget;
  list->setStyleSheet("QPushButton { text-align: left }");
  auto* layout = new QVBoxLayout(list);
  layout->setContentsMargins({});
  layout->setSpacing(5);
  const std::vector<Step>& steps = tour_.script().steps;
  for (int step = Script::kMenu + 1; step < std::ssize(steps); ++step) {
    QPushButton* button =
        pushButton(QString("tourChapter%1").arg(step), steps[step].title + (tour_.hasRead(step) ? "  ✓" : ""),
                   [this, step] { tour_.goTo({step, 0}); });
    QStringList pages;
    for (const Page& page : steps[step].pages) pages << page.title;
    button->setToolTip(plainToolTip(pages.join('\n')));
    layout->addWidget(button);
  }
  return list;
}

QString PageView::html(const QString& text) const {
  return htmlOf(text, facts_, std::bind_front(&PageView::colourOf, this), tour_.pinnedTerm());
}

QString PageView::tableHtml(const Block& block) const {
  QString rows;
  for (const QString& row : block.items) {
    const QStringList cells = tableCells(row);
    rows += "<tr><td>" + html(cells[0]) + "</td>";
    for (const QString& cell : cells.mid(1)) rows += "<td align='right'>&nbsp;" + html(cell) + "</td>";
    rows += "</tr>";
  }
  return "<table width='100%' cellspacing='0' cellpadding='1'>" + rows + "</table>";
}

QString PageView::listingHtml() const {
  QStringList lines;
  for (const auto& [text, term] : tour_.pageContent().listing) {
    const QString cut = text.size() > kListedCharacters ? text.left(kListedCharacters - 1) + u'…' : text;
    lines << termHtml(cut.toHtmlEscaped(), term, colourOf(term), term == tour_.pinnedTerm());
  }
  return QString("<div style='white-space:pre; font-size:11px; font-family:\"%1\"'>%2</div>")
      .arg(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), lines.join('\n'));
}

QString PageView::verdictHtml(const Block& block) const {
  const int right = block.rightChoice >= 0 ? block.rightChoice : tour_.pageContent().rightChoice;
  const int chosen = *outline_.choice;
  if (right < 0) return chosen < 0 ? tr("Watch…") : tr("You said: %1. Watch…").arg(block.items[chosen].toLower());
  const QString lead = chosen < 0 ? QString() : chosen == right ? tr("✓ Right.") : tr("Not quite.");
  return leadIn(lead, chosen == right ? "accent" : "red") + tr("The answer: <b>%1</b>.").arg(block.items[right]);
}

QColor PageView::colourOf(const QString& term) const {
  const auto light = tour_.pageContent().lights.find(term);
  if (light == tour_.pageContent().lights.end() || tour_.stale()) return {};
  return light->second.colour.lighter(isDarkTheme() ? 145 : 100);
}

}  // namespace meander::tour
