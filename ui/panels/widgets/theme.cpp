#include "ui/panels/widgets/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QHeaderView>
#include <QIconEngine>
#include <QPainter>
#include <QSettings>
#include <QStyle>
#include <QStyleHints>
#include <QSvgRenderer>
#include <QTableView>

namespace meander {
namespace {

struct ThemeColour {
  const char* name;
  QRgb light;
  QRgb dark;
};

constexpr std::array<ThemeColour, 18> kThemeColours{{{"panel", 0xf6f7f9, 0x22252b},
                                                     {"field", 0xffffff, 0x1a1c21},
                                                     {"well", 0xe9ebef, 0x17191d},
                                                     {"raised", 0xffffff, 0x363b44},
                                                     {"hover", 0xe9ecf1, 0x30343c},
                                                     {"line", 0xe0e3e8, 0x33373f},
                                                     {"outline", 0xcfd4dc, 0x434852},
                                                     {"text", 0x1d222b, 0xe4e7ec},
                                                     {"icon", 0x3f4754, 0xc5cad3},
                                                     {"muted", 0x5f6877, 0x9da5b2},
                                                     {"faint", 0xa0a7b3, 0x666d79},
                                                     {"accent", 0x14788c, 0x4fb9cb},
                                                     {"strong", 0x14788c, 0x1b8095},
                                                     {"tint", 0xdbeef2, 0x24434c},
                                                     {"caution", 0xfdf2d7, 0x3d3420},
                                                     {"amber", 0xa56a00, 0xe8b44c},
                                                     {"alarm", 0xfde6e3, 0x472826},
                                                     {"red", 0xc0362b, 0xf28b82}}};

QByteArray resourceBytes(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QColor colourIn(bool dark, const QString& name) {
  for (const ThemeColour& colour : kThemeColours) {
    if (name == colour.name) return QColor::fromRgb(dark ? colour.dark : colour.light);
  }
  return {};
}

class ThemedIconEngine : public QIconEngine {
 public:
  ThemedIconEngine(QByteArray svg, QString colour) : svg_(std::move(svg)), colour_(std::move(colour)) {}

  QIconEngine* clone() const override { return new ThemedIconEngine(svg_, colour_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const QColor colour = colour_ == "white" ? QColor(Qt::white) : themeColour(colour_);
    const QString name = (mode == QIcon::Disabled ? themeColour("faint") : colour).name();
    QSvgRenderer(QByteArray(svg_).replace("currentColor", name.toLatin1())).render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    if (size.isEmpty()) return {};
    QPixmap image(size);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(&painter, image.rect(), mode, state);
    return image;
  }

 private:
  QByteArray svg_;
  QString colour_;
};

QPalette paletteOf(bool dark) {
  const auto colour = [dark](const char* name) { return colourIn(dark, name); };
  QPalette palette(colour("field"), colour("panel"));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colour("text"));
    palette.setColor(QPalette::Disabled, role, colour("faint"));
  }
  palette.setColor(QPalette::Base, colour("field"));
  palette.setColor(QPalette::ToolTipBase, colour("field"));
  palette.setColor(QPalette::AlternateBase, colour("panel"));
  palette.setColor(QPalette::PlaceholderText, colour("muted"));
  palette.setColor(QPalette::Mid, colour("outline"));
  palette.setColor(QPalette::Highlight, colour("strong"));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Accent, colour("accent"));
  palette.setColor(QPalette::Link, colour("accent"));
  return palette;
}

const QStringList kThemeNames{"system", "light", "dark"};

}  // namespace

Theme savedTheme() {
  return static_cast<Theme>(std::max<qsizetype>(0, kThemeNames.indexOf(QSettings().value("theme").toString())));
}

void applyTheme(Theme theme) {
  QSettings().setValue("theme", kThemeNames[static_cast<int>(theme)]);
  const bool dark = theme == Theme::System ? QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark
                                           : theme == Theme::Dark;
  QString lazyTable = resourceBytes(":/style/window.qss");
  for (const ThemeColour& colour : kThemeColours)
    lazyTable.replace(QString("@") + colour.name, colourIn(dark, colour.name).name());
  if (lazyTable == qApp->styleSheet()) return;
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
  QApplication::setPalette(paletteOf(dark));
  qApp->setStyleSheet(lazyTable);
}

bool isDarkTheme() { return QApplication::palette().window().color().lightness() < 128; }

QColor themeColour(const QString& name) { return colourIn(isDarkTheme(), name); }

QIcon themedIcon(const QString& name, const QString& colour) {
  return QIcon(new ThemedIconEngine(resourceBytes(":/icons/" + name + ".svg"), colour));
}

void setStyleFlag(QWidget* widget, const char* property, const QVariant& value) {
  if (widget->property(property) == value) return;
  widget->setProperty(property, value);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  widget->update();
}

void styleTable(QTableView& table) {
  table.setShowGrid(false);
  table.setWordWrap(false);
  table.setAlternatingRowColors(true);
  table.setTabKeyNavigation(false);
  table.setEditTriggers(QAbstractItemView::NoEditTriggers);
  table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table.horizontalHeader()->setHighlightSections(false);
  table.verticalHeader()->hide();
  table.verticalHeader()->setMinimumSectionSize(1);
  table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 7);
}

}  // namespace meander
