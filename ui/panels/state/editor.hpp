#pragma once

#include <QUndoStack>

#include "ui/document/document.hpp"
#include "ui/panels/state/view_options.hpp"

namespace meander {

/// The one way in which the user changes settings and look, so that each change can be undone. A drag is one change.
class Editor : public QObject {
  Q_OBJECT

 public:
  explicit Editor(Document& document);

  const ViewOptions& viewOptions() const { return viewOptions_; }
  QUndoStack& history() { return history_; }

  /// `name` completes "Undo …". A value that no file could make right changes nothing and returns false; `refusal`
  /// then says why, under `topic`.
  bool editSettings(const QString& name, Notice::Topic topic, const std::function<void(Settings&)>& change,
                    Pace pace = Pace::Final);
  void editViewOptions(const QString& name, const std::function<void(ViewOptions&)>& change, Pace pace = Pace::Final);
  /// Shows a case, and moves the settings' axis or boundary to it if they leave it out.
  void showCase(Case which);
  /// Also turns from a volume's image to that case's field.
  void showFieldOf(Case which);
  /// Also goes back to the potential from a field that the other phase lacks.
  void setPhase(Phase phase);
  /// For a newly opened file: forgets the history.
  void reset(const ViewOptions& viewOptions);
  /// Whether the settings or the look differ from those that were opened or last saved.
  bool hasChanges() const { return State{document_.settings(), viewOptions_} != saved_; }
  void markSaved() { saved_ = {document_.settings(), viewOptions_}; }
  /// While off, changes apply but leave the history as it is. Put settings and look back before turning it on.
  void setRecording(bool recording) { recording_ = recording; }
  bool recording() const { return recording_; }

  const std::optional<Notice>& refusal() const { return refusal_; }
  /// Says which panel the last refusal belongs in, whatever its topic.
  void claimRefusal(const QObject* panel) { refusedIn_ = panel; }
  /// Null unless it was claimed.
  const QObject* refusedIn() const { return refusedIn_; }

 signals:
  void changed();

 private:
  struct State {
    Settings settings;
    ViewOptions viewOptions;

    bool operator==(const State&) const = default;
  };
  class Change;

  void commit(const QString& name, const State& next, Pace pace);
  void apply(const State& state, Pace pace);

  Document& document_;
  ViewOptions viewOptions_;
  State saved_;
  std::optional<State> beforeDrag_;
  std::optional<Notice> refusal_;
  const QObject* refusedIn_ = nullptr;
  QUndoStack history_;
  bool recording_ = true;
};

}  // namespace meander
