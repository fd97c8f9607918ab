#include "ui/panels/sidebar/path_advice.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Lowest for the warning that matters most. Nothing is worse than a solve that failed. After that, what a button
/// mends, and then the earlier stages, since each spoils all that follow it.
int rankOf(const Notice& notice) {
  using enum Notice::Topic;
  constexpr std::array kOrder{File, Selection, Cell, Bonds, Pores, Run, Bulk, Electrodes, Boundary};
  if (notice.topic == Solver) return 0;
  const auto stage = static_cast<int>(std::ranges::find(kOrder, notice.topic) - kOrder.begin());
  return 1 + stage + (notice.remedies.empty() ? 100 : 0);
}

/// The warnings on the file and the shown result, with the buttons that mend them. Folded, it shows the first.
class RemedySection : public Section {
 public:
  RemedySection(Workspace& space, const std::vector<Section*>& sections)
      : Section(space, "remedies", tr("Warnings")), sections_(sections) {}

 private:
  bool applies() const override { return !messages().isEmpty(); }
  bool concerns(const Notice&) const override { return false; }
  bool waitsForRows() const override { return !messages().isEmpty() && !showsVolume(); }
  QString summary() const override {
    return messages().size() > 1 ? tr("%1 in all").arg(messages().size()) : QString();
  }
  QList<Message> messagesWhileFolded() const override { return messages().mid(0, 1); }

  QList<Message> currentMessages() const override {
    const Document& document = workspace.document;
    std::vector<Notice> warnings = document.notices();
    std::erase_if(warnings,
                  [](const Notice& notice) { return notice.level == Notice::Level::Info && notice.remedies.empty(); });
    if (const auto advice = adviceWithoutPath(document)) warnings.push_back(*advice);
    std::ranges::stable_sort(warnings, {}, rankOf);

    QList<Message> all = Section::currentMessages();
    // A choice that is yet to be made is no mistake, and can only concern the open file.
    if (const auto& failure = document.failure(); failure && !failure->remedies.empty()) {
      all.push_back(messageOf(*failure));
      all.back().text.remove(qs(document.path()) + ": ");
    }
    for (const Notice& warning : warnings) {
      all.push_back(messageOf(warning));
      if (const Section* holder = holderOf(warning)) all.back().remedies.push_back(wayTo(*holder));
    }
    return all;
  }

  /// Where only the user knows the right value, a button leads to the settings.
  const Section* holderOf(const Notice& warning) const {
    if (warning.topic == Notice::Topic::Solver || warning.topic == Notice::Topic::Boundary) return nullptr;
    const auto found = std::ranges::find_if(sections_, [&](const Section* one) { return one->answersFor(warning); });
    return found != sections_.end() ? *found : nullptr;
  }

  static Remedy wayTo(const Section& section) { return {tr("Go to “%1”").arg(section.title()).toStdString()}; }

  void mend(const Remedy& remedy) override {
    if (!remedy.changes.empty()) return Section::mend(remedy);
    for (Section* section : sections_) {
      if (wayTo(*section) == remedy) section->setOpen(true);
    }
  }

  const std::vector<Section*>& sections_;
};

}  // namespace

Section* makeRemedySection(Workspace& workspace, const std::vector<Section*>& sections) {
  return new RemedySection(workspace, sections);
}

}  // namespace meander
