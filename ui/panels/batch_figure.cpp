#include "ui/panels/batch_figure.hpp"

#include <QEventLoop>

#include "ui/panels/widgets/text.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {
namespace {

/// Returns once the scene is complete.
void openAndSolve(Workspace& workspace, const Opening& opening) {
  QEventLoop loop;
  std::optional<QString> failure;
  const auto fail = [&](const QString& message) {
    failure = message;
    loop.quit();
  };
  QObject::connect(&workspace, &Workspace::openFailed, &loop,
                   [&](const Opening&, const OpenFailure& why) { fail(why.message); });
  QObject::connect(&workspace, &Workspace::failed, &loop, fail);
  QObject::connect(&workspace, &Workspace::changed, &loop, [&] {
    if (workspace.document.isOpen() && workspace.presenter.settled()) loop.quit();
  });
  workspace.open(opening);
  if (!failure) loop.exec();
  if (failure) throw InputError(failure->toStdString());
  // A greyscale image can be drawn before it is segmented.
  const Document& document = workspace.document;
  const bool awaitsThreshold = document.failure() && !document.failure()->remedies.empty();
  if (!document.solution() && !(awaitsThreshold && workspace.viewOptions().asksForImage()))
    throw InputError(document.failure()->text);
}

}  // namespace

BatchFigure writeBatchFigure(std::shared_ptr<Backend> backend, const Opening& opening, const QString& path,
                             const QSize& size) {
  Workspace workspace(std::move(backend));
  workspace.document.setSolvesAllFrames(false);
  openAndSolve(workspace, opening);
  workspace.document.cancel();
  const SceneParts& parts = workspace.presenter.parts();
  if (!parts.field && !parts.showsImage()) {
    std::vector<std::string> names;
    if (parts.structure->image) names = {kImageField.toStdString(), kLabelField.toStdString()};
    for (const LazyColumn& column : lazyFieldTable(parts.structure, nullptr).columns) names.push_back(column.name);
    throw InputError(QObject::tr("%1: there is no field '%2' to colour by; there are %3")
                         .arg(qs(workspace.document.path()), workspace.viewOptions().field, joinWords(names))
                         .toStdString());
  }
  workspace.refuseToOverwriteInput(path.toStdString());
  const render::Scene& scene = workspace.presenter.scene();
  render::writeImage(render::FigureRenderer().render(scene, workspace.startCamera(scene), {.size = size}), path);
  const Document& document = workspace.document;
  BatchFigure figure{document.solution() ? document.solution()->row : Row{}, document.notices()};
  if (!document.solution()) figure.notices.push_back(*document.failure());
  return figure;
}

}  // namespace meander
