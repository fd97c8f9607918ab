#include "ui/panels/state/editor.hpp"

#include "core/analysis/common/condition.hpp"

namespace meander {

class Editor::Change : public QUndoCommand {
 public:
  Change(Editor& editor, const QString& name, State before, State after)
      : QUndoCommand(name), editor_(editor), before_(std::move(before)), after_(std::move(after)) {}

  void undo() override { editor_.apply(before_, Pace::Final); }
  void redo() override { editor_.apply(after_, Pace::Final); }

 private:
  Editor& editor_;
  State before_;
  State after_;
};

Editor::Editor(Document& document) : document_(document) {}

bool Editor::editSettings(const QString& name, Notice::Topic topic, const std::function<void(Settings&)>& change,
                          Pace pace) {
  Settings settings = document_.settings();
  try {
    change(settings);
    validate(settings);
    for (const std::string& condition : settings.sample.where) checkConditionSyntax(condition);
  } catch (const Error& error) {
    // A drag ends on its last good value.
    if (pace == Pace::Final && beforeDrag_) commit(name, {document_.settings(), viewOptions_}, pace);
    refusal_ = Notice::warning(topic, error.what());
    refusedIn_ = nullptr;
    emit changed();
    return false;
  }
  commit(name, {settings, viewOptions_}, pace);
  return true;
}

void Editor::editViewOptions(const QString& name, const std::function<void(ViewOptions&)>& change, Pace pace) {
  ViewOptions viewOptions = viewOptions_;
  change(viewOptions);
  commit(name, {document_.settings(), viewOptions}, pace);
}

void Editor::showCase(Case which) {
  document_.setShown(which);
  editSettings(tr("what is solved"), Notice::Topic::Boundary, [which](Settings& settings) {
    if (settings.axis) settings.axis = which.axis;
    if (settings.boundary) settings.boundary = which.boundary;
  });
}

void Editor::showFieldOf(Case which) {
  showCase(which);
  const bool hasPores = document_.structure() && document_.structure()->pores;
  if (hasPores && viewOptions_.asksForImage())
    editViewOptions(tr("colouring"), [](ViewOptions& next) { next.field = "potential"; });
}

void Editor::setPhase(Phase phase) {
  if (phase == (document_.subject() == kDensity ? Phase::Density : document_.phase())) return;
  State next{document_.settings(), viewOptions_};
  next.settings.phase = phase;
  const FieldInfo* field = findField(viewOptions_.field.toStdString());
  if (field == nullptr || field->appliesTo != kEverything) next.viewOptions.field = "potential";
  commit(tr("switch to %1").arg(QString::fromUtf8(nameOf(phase))), next, Pace::Final);
}

void Editor::reset(const ViewOptions& viewOptions) {
  viewOptions_ = viewOptions;
  beforeDrag_.reset();
  refusal_.reset();
  history_.clear();
  markSaved();
  emit changed();
}

void Editor::commit(const QString& name, const State& next, Pace pace) {
  const State before = std::exchange(beforeDrag_, std::nullopt).value_or(State{document_.settings(), viewOptions_});
  if (pace == Pace::Dragging) beforeDrag_ = before;
  if (recording_ && pace == Pace::Final && next != before) {
    history_.push(new Change(*this, name, before, next));
  } else {
    apply(next, pace);
  }
}

void Editor::apply(const State& state, Pace pace) {
  refusal_.reset();
  viewOptions_ = state.viewOptions;
  // A dragged look is no concern of the document's.
  if (pace == Pace::Final || state.settings != document_.settings()) document_.setSettings(state.settings, pace);
  emit changed();
}

}  // namespace meander
