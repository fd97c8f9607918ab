#include "ui/panels/export/data_exports.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include "core/output/command_line.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {

std::vector<DataExport> dataExports() {
  const QStringList csv{"CSV (*.csv)"};
  const QStringList rows = csv + QStringList{"JSON (*.jsonl *.json)", QObject::tr("Text (*.txt)")};
  const QStringList atoms = csv + QStringList{QObject::tr("LAMMPS dump (*.dump)"), QObject::tr("Extended XYZ (*.xyz)"),
                                              QObject::tr("VTK for ParaView (*.vtp *.vtu)")};
  return {{DataKind::Results, "results", QObject::tr("&Results of This Frame…"), rows},
          {DataKind::ResultsOfAllFrames, "all-frames", QObject::tr("Results of All &Frames…"), rows},
          {DataKind::Atoms, "atoms", QObject::tr("&Atoms and Their Fields…"), atoms, Phase::Atoms},
          {DataKind::Edges, "edges", QObject::tr("&Bonds and Their Currents…"), csv, Phase::Atoms},
          {DataKind::Clusters, "clusters", QObject::tr("&Clusters…"), csv, Phase::Atoms},
          {DataKind::Coordination, "coordination", QObject::tr("C&oordination…"), csv, Phase::Atoms},
          {DataKind::VoxelFields,
           "fields",
           QObject::tr("&Voxels and Their Fields…"),
           {QObject::tr("VTK image data (*.vti)")},
           Phase::Pores},
          {DataKind::PoreSizes, "pore-sizes", QObject::tr("Pore &Sizes…"), csv, Phase::Pores},
          {DataKind::Paths, "paths", QObject::tr("&Paths…"), csv},
          {DataKind::Bottlenecks, "bottlenecks", QObject::tr("Bottle&necks…"), csv, Phase::Atoms},
          {DataKind::Profiles, "profile", QObject::tr("Prof&iles…"), csv},
          {DataKind::Check, "check", QObject::tr("Result Chec&k…"), csv}};
}

void askToExport(QWidget* parent, Workspace& workspace, DataKind kind) {
  const std::vector<DataExport> all = dataExports();
  const DataExport& chosen = *std::ranges::find(all, kind, &DataExport::kind);
  askToSave(parent, QObject::tr("Export"), workspace.suggestedName(chosen.name), chosen.filters,
            [&workspace, kind](const QString& path) {
              const ViewOptions& viewOptions = workspace.viewOptions();
              const int paths =
                  workspace.document.phase() == Phase::Pores ? viewOptions.streamlineCount : viewOptions.pathCount;
              workspace.writeLater(
                  path, std::bind_front(writeData, kind, path.toStdString(), paths, workspace.document.checksOfRows()));
            });
}

void copyMethods(Workspace& workspace) {
  const auto task = [&workspace, checks = workspace.document.checksOfRows()](
                        OpenFile& openFile, const FrameRequest& request, const JobContext& context) {
    context.post([&workspace, text = qs(methodsOf(checks, openFile, request, context))] {
      QGuiApplication::clipboard()->setText(text);
      emit workspace.announced(QObject::tr("Copied the methods paragraph"));
    });
  };
  workspace.document.runTask(task, [&workspace](const QString& message) { emit workspace.failed(message); });
}

void copyCommandLine(Workspace& workspace) {
  const Document& document = workspace.document;
  const auto frame = document.frameCount() == 1 ? std::nullopt : std::optional(document.frame());
  QGuiApplication::clipboard()->setText(qs(commandLine(document.path(), frame, document.settings())));
  emit workspace.announced(QObject::tr("Copied the command line"));
}

}  // namespace meander
