#include "ui/panels/sidebar/section.hpp"

#include <QPainter>
#include <QSettings>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

constexpr int kSectionMargin = 12;
constexpr std::size_t kMostListedTypes = 40;

}  // namespace

class SectionHeader : public QAbstractButton {
 public:
  SectionHeader() {
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
  }

  void display(const QString& summary, bool hasNotes) {
    summary_ = summary;
    hasNotes_ = hasNotes;
    setAccessibleDescription(summary);
    update();
  }

  QSize sizeHint() const override { return {100, fontMetrics().height() + 13}; }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    if (underMouse() || hasFocus()) painter.fillRect(rect(), themeColour(hasFocus() ? "tint" : "hover"));
    if (parentWidget()->y() > 0) painter.fillRect(0, 0, width(), 1, themeColour("line"));
    const int top = (height() - 14) / 2;
    (isChecked() ? expanded_ : collapsed_).paint(&painter, kSectionMargin - 3, top, 14, 14);
    QRect free = rect().adjusted(kSectionMargin + 14, 0, -kSectionMargin, 0);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(themeColour("text"));
    painter.drawText(free, Qt::AlignVCenter, text());
    free.setLeft(free.left() + painter.fontMetrics().horizontalAdvance(text()) + 7);
    if (hasNotes_ && !isChecked()) note_.paint(&painter, free.left(), top, 14, 14);
    free.setLeft(free.left() + 20);
    painter.setFont(font());
    painter.setPen(themeColour("muted"));
    painter.drawText(free, Qt::AlignVCenter | Qt::AlignRight,
                     fontMetrics().elidedText(summary_, Qt::ElideRight, free.width()));
  }

 private:
  QString summary_;
  bool hasNotes_ = false;
  QIcon expanded_ = themedIcon("expanded", "muted");
  QIcon collapsed_ = themedIcon("collapsed", "muted");
  QIcon note_ = themedIcon("info", "faint");
};

Section::Section(Workspace& space, const QString& name, const QString& title, std::vector<Notice::Topic> topics,
                 bool openAtFirst)
    : workspace(space),
      form(*new Form),
      title_(title),
      topics_(std::move(topics)),
      header_(new SectionHeader),
      body_(new QWidget),
      notices_(new NoticeList(std::bind_front(&Section::mend, this))) {
  setObjectName(name + "Section");
  header_->setObjectName(name + "Header");
  header_->setText(title);
  header_->setChecked(QSettings().value("sections/" + name, openAtFirst).toBool());
  auto* inner = new QVBoxLayout(body_);
  inner->setContentsMargins(kSectionMargin, 2, kSectionMargin, 10);
  inner->setSpacing(8);
  inner->addWidget(&form);
  inner->addWidget(notices_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(header_);
  layout->addWidget(body_);
  body_->hide();

  connect(header_, &QAbstractButton::toggled, this, [this, name](bool open) {
    QSettings().setValue("sections/" + name, open);
    refresh();
  });
  connect(&workspace, &Workspace::opened, this, [this] { allMessages_.clear(); });
  connect(&workspace, &Workspace::changed, this, &Section::refresh);
}

void Section::setOpen(bool open) {
  header_->setChecked(open);
  if (open && reveal_) reveal_();
}

void Section::refresh() {
  const Document& document = workspace.document;
  // Sentences that came and went with each step of a drag would move the controls under the pointer.
  if (!document.dragging() &&
      (!document.solvingRows() || !waitsForRows() || document.gate().holdsBack() || workspace.editor.refusal())) {
    allMessages_ = currentMessages();
  }
  const bool open = header_->isChecked() && applies();
  const QList<Message> shown = open ? allMessages_ : messagesWhileFolded();
  if (open) form.refresh();
  form.setVisible(open);
  notices_->display(shown);
  body_->setVisible(open || !shown.isEmpty());
  header_->setText(title());
  setVisible(applies() || !shown.isEmpty());
  header_->display(structure() != nullptr && applies() ? summary() : QString(),
                   std::ranges::count(allMessages_, Message::Level::Info, &Message::level) > 0);
}

void Section::mend(const Remedy& remedy) {
  edit(qs(remedy.title).toLower(), [&remedy](Settings& next) { applyRemedy(remedy, next); });
}

bool Section::concerns(const Notice& notice) const {
  return notice.remedies.empty() && std::ranges::count(topics_, notice.topic) > 0;
}

QList<Message> Section::currentMessages() const {
  QList<Message> messages;
  const auto& refusal = workspace.editor.refusal();
  const QObject* refusedIn = workspace.editor.refusedIn();
  if (refusal && (refusedIn != nullptr ? refusedIn == this : concerns(*refusal)))
    messages.push_back({Message::Level::Error, qs(refusal->text)});
  if (const auto& failure = workspace.document.failure(); failure && concerns(*failure))
    messages.push_back({Message::Level::Error, qs(failure->text)});
  // Warnings stand together, above all sections.
  for (const Notice& notice : workspace.document.notices()) {
    if (notice.level == Notice::Level::Info && concerns(notice)) messages.push_back(messageOf(notice));
  }
  if (structure() != nullptr && applies()) messages += ownMessages();
  std::ranges::stable_sort(messages, std::greater(), &Message::level);
  return messages;
}

QList<Message> Section::messagesWhileFolded() const {
  QList<Message> shown = allMessages_;
  shown.removeIf([](const Message& message) { return message.level == Message::Level::Info; });
  return shown;
}

QString Section::unitSuffix() const {
  return structure() != nullptr && !structure()->frame->lengthUnit.empty() ? " " + qs(structure()->frame->lengthUnit)
                                                                           : "";
}

bool Section::edit(const QString& what, const std::function<void(Settings&)>& change, Pace pace) {
  const Notice::Topic topic = topics_.empty() ? Notice::Topic::File : topics_.front();
  if (workspace.editor.editSettings(what, topic, change, pace)) return true;
  workspace.editor.claimRefusal(this);
  return false;
}

SettingsBinding Section::binding(const QString& prefix) {
  return {prefix, [this] { return settings(); },
          [this](const QString& what, const auto& change) { return edit(what, change); }};
}

void Section::addOtherSettings(Setting::Group group, std::initializer_list<std::string_view> handled) {
  for (const Setting& setting : settingCatalogue()) {
    if (setting.about.group != group || std::ranges::count(handled, setting.about.name) > 0) continue;
    addSettingRow(form, setting, plainControl(form, binding(), setting));
    form.showLastRowIf([this, &setting] {
      return structure() == nullptr || overlap(setting.about.appliesTo, subjectOf(settings(), *structure()->frame));
    });
  }
}

void Section::editViewOptions(const QString& what, const std::function<void(ViewOptions&)>& change, Pace pace) {
  workspace.editor.editViewOptions(what, change, pace);
}

QCheckBox* Section::viewOptionCheck(const QString& name, const QString& title, bool ViewOptions::* member) {
  return form.check(
      name, title, [this, member] { return viewOptions().*member; },
      [this, member, title](bool on) {
        editViewOptions(title.toLower(), [&](ViewOptions& next) { next.*member = on; });
      });
}

QWidget* Section::withReset(QWidget* control, const QString& name, const QString& title,
                            const std::function<bool()>& given, const std::function<void()>& reset) {
  QToolButton* button = iconButton("again", title, reset);
  button->setObjectName(name);
  form.onRefresh([button, given] { button->setEnabled(given()); });
  return sideBySide({control, button});
}

QWidget* Section::formPerType(const std::function<void(Form&, const AtomType&, std::size_t)>& fill) {
  auto* holder = new QWidget;
  auto* layout = new QVBoxLayout(holder);
  layout->setContentsMargins({});
  form.onRefresh([this, layout, fill, rows = static_cast<Form*>(nullptr), built = QStringList()]() mutable {
    if (structure() == nullptr) return;
    const std::vector<AtomType>& types = structure()->frame->typeTable;
    const std::size_t count = std::min(types.size(), kMostListedTypes);
    QStringList names;
    for (std::size_t index = 0; index < count; ++index) names << qs(types[index].name) << qs(types[index].label);
    if (rows == nullptr || names != built) {
      built = names;
      delete std::exchange(rows, new Form);
      for (std::size_t index = 0; index < count; ++index) fill(*rows, types[index], index);
      if (count < types.size())
        rows->addRow({}, plainLabel(tr("and %1 more types").arg(types.size() - count), "muted"));
      layout->addWidget(rows);
    }
    rows->refresh();
  });
  return holder;
}

}  // namespace meander
