#pragma once

#include <QAbstractButton>

#include "ui/panels/sidebar/setting_rows.hpp"
#include "ui/panels/state/workspace.hpp"
#include "ui/panels/widgets/notice_list.hpp"

namespace meander {

class SectionHeader;

/// A group of settings that folds away, with the notes and errors that concern them. Errors show even while it is
/// folded.
class Section : public QWidget {
 public:
  /// `name` identifies it in the remembered layout. It shows its own refused edits, and the sentences on its `topics`.
  Section(Workspace& space, const QString& name, const QString& title, std::vector<Notice::Topic> topics = {},
          bool openAtFirst = false);

  /// Opening it also calls what `onOpening` was given, which should bring it into view.
  void setOpen(bool open);
  void onOpening(std::function<void()> reveal) { reveal_ = std::move(reveal); }
  /// Shown or not, the gravest first.
  const QList<Message>& messages() const { return allMessages_; }
  /// Whether it holds the settings that the notice concerns.
  bool answersFor(const Notice& notice) const { return applies() && concerns(notice); }
  virtual QString title() const { return title_; }

 protected:
  /// While false, the section is hidden unless it has something to say.
  virtual bool applies() const { return true; }
  /// By default, the notices on its topics that offer no remedy.
  virtual bool concerns(const Notice& notice) const;
  /// While true, its sentences stay as they are until every row is solved.
  virtual bool waitsForRows() const { return true; }
  /// A few words for the header, such as the value in force.
  virtual QString summary() const { return {}; }
  /// Beside those of its topics.
  virtual QList<Message> ownMessages() const { return {}; }
  virtual QList<Message> currentMessages() const;
  /// By default, all but the notes.
  virtual QList<Message> messagesWhileFolded() const;
  virtual void mend(const Remedy& remedy);

  const Settings& settings() const { return workspace.settings(); }
  const ViewOptions& viewOptions() const { return workspace.viewOptions(); }
  /// Null until a newly opened file has been analysed. The last file's controls may be used meanwhile, and a field
  /// commits its typing as it is hidden, so whatever they call must check.
  const StructureData* structure() const { return workspace.document.structure().get(); }
  bool showsPores() const { return workspace.document.phase() == Phase::Pores; }
  bool showsDensity() const { return workspace.document.subject() == kDensity; }
  bool showsVolume() const { return structure() != nullptr && structure()->image != nullptr; }
  /// Whether the view shows a volume's own voxels, and not its pores.
  bool showsImage() const { return workspace.presenter.parts().showsImage(); }

  /// Whether the file is a greyscale image that the settings do not segment.
  bool awaitsThreshold() const {
    return showsVolume() && structure()->image->isGreyscale && !settings().scan.threshold &&
           settings().read.labels.empty() && !structure()->pores;
  }
  /// Such as " Å", or empty.
  QString unitSuffix() const;

  bool edit(const QString& what, const std::function<void(Settings&)>& change, Pace pace = Pace::Final);
  SettingsBinding binding(const QString& prefix = {});
  /// A row for the setting of that name, with a control of the section's own making.
  void addRow(std::string_view name, QWidget* control) { addSettingRow(form, settingNamed(name), control); }
  /// A plain row for each of the group's settings that `handled` does not name. It shows where the setting applies.
  void addOtherSettings(Setting::Group group, std::initializer_list<std::string_view> handled);
  void editViewOptions(const QString& what, const std::function<void(ViewOptions&)>& change, Pace pace = Pace::Final);
  QCheckBox* viewOptionCheck(const QString& name, const QString& title, bool ViewOptions::* member);
  /// `control`, beside a button that calls `reset` and is enabled while `given` holds.
  QWidget* withReset(QWidget* control, const QString& name, const QString& title, const std::function<bool()>& given,
                     const std::function<void()>& reset);

  /// A form that `fill` builds anew whenever the names of the frame's types change. Their elements may change under it.
  QWidget* formPerType(const std::function<void(Form&, const AtomType&, std::size_t index)>& fill);

  Workspace& workspace;
  Form& form;

 private:
  void refresh();

  QString title_;
  std::vector<Notice::Topic> topics_;
  SectionHeader* header_;
  QWidget* body_;
  NoticeList* notices_;
  QList<Message> allMessages_;
  std::function<void()> reveal_;
};

}  // namespace meander
