#include <algorithm>

#include "core/model/elements.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class SelectionSection : public Section {
 public:
  explicit SelectionSection(Workspace& space)
      : Section(space, "selection", tr("Conducting atoms"), {Notice::Topic::Selection}) {
    form.addRow({}, formPerType(std::bind_front(&SelectionSection::addType, this)));
    addRow("where", form.text(
                        "where", tr("such as c_pe < -3 and z > 10"), [this] { return condition(); },
                        [this](const QString& text) {
                          return edit(tr("condition"), [&](Settings& next) {
                            next.sample.where.assign(text.isEmpty() ? 0 : 1, text.toStdString());
                          });
                        }));
    addOtherSettings(Setting::Group::Selection, {"types", "where"});
  }

 private:
  bool applies() const override { return !showsVolume(); }
  bool concerns(const Notice& notice) const override { return !showsVolume() && Section::concerns(notice); }
  QString title() const override {
    if (showsDensity()) return tr("Mobile atoms");
    return showsPores() ? tr("Solid atoms") : Section::title();
  }

  QString summary() const override {
    const auto all = static_cast<std::int64_t>(structure()->frame->atomCount());
    const auto chosen = static_cast<std::int64_t>(structure()->positions.size());
    return chosen == all ? tr("all %1").arg(countText(all)) : tr("%1 of %2").arg(countText(chosen), countText(all));
  }

  QString condition() const {
    const std::vector<std::string>& where = settings().sample.where;
    return where.size() > 1 ? "(" + joinWords(where, ") and (") + ")" : joinWords(where);
  }

  const std::vector<AtomType>& types() const { return structure()->frame->typeTable; }

  bool takesPart(const AtomType& type) const {
    const std::vector<std::string>& words = settings().sample.types;
    return words.empty() || std::ranges::any_of(words, [&](const std::string& word) { return type.isCalled(word); });
  }

  void setTakesPart(const std::string& name, bool takes) {
    if (structure() == nullptr) return;
    std::vector<std::string> names;
    for (const AtomType& type : types()) {
      if (type.name == name ? takes : takesPart(type)) names.push_back(type.name);
    }
    edit(tr("types"), [&](Settings& next) {
      if (names.empty()) throw UsageError(tr("at least one type must take part").toStdString());
      next.sample.types = names.size() == types().size() ? std::vector<std::string>() : names;
    });
  }

  bool setElement(const std::string& name, const QString& symbol) {
    return edit(tr("element"), [&](Settings& next) {
      const auto element = findElement(symbol.toStdString());
      if (!element && !symbol.isEmpty())
        throw UsageError(tr("“%1” is not a chemical symbol").arg(symbol).toStdString());
      next.read.elements.erase(name);
      if (element) next.read.elements[name] = element->symbol;
    });
  }

  void addType(Form& rows, const AtomType& type, std::size_t index) {
    const std::string name = type.name;
    const QString title = tr("Type %1").arg(typeTitle(type));
    QCheckBox* takes = rows.check(
        QString("takesPart%1").arg(index), withoutMnemonic(title), [this, index] { return takesPart(types()[index]); },
        [this, name](bool on) { setTakesPart(name, on); });
    takes->setMinimumWidth(1);
    auto* element = new TextField([this, name](const QString& symbol) { return setElement(name, symbol); });
    element->setObjectName(QString("element%1").arg(index));
    element->setAccessibleName(tr("Element of %1").arg(title));
    element->setToolTip(plainToolTip(tr("The chemical symbol. Type one to override what the file gives or suggests.")));
    element->setFixedWidth(72);
    rows.onRefresh([this, element, name, index] {
      const auto& given = settings().read.elements;
      const std::string& known = types()[index].element;
      element->display(given.contains(name) ? qs(given.at(name)) : QString(),
                       known.empty() ? tr("element") : qs(known));
    });
    rows.addRow({}, sideBySide({takes, element}));
  }
};

}  // namespace

Section* makeSelectionSection(Workspace& workspace) { return new SelectionSection(workspace); }

}  // namespace meander
