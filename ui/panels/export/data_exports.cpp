#include "ui/panels/export/data_exports.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include "core/output/command_line.hpp"
#include "core/output/rows.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

QStringList filtersFor(Output::Kind kind) {
  if (kind == Output::Kind::Voxels) return {QObject::tr("VTK image data (*.vti)")};
  QStringList filters{"CSV (*.csv)"};
  if (kind == Output::Kind::Atoms) {
    filters << QObject::tr("LAMMPS dump (*.dump)") << QObject::tr("Extended XYZ (*.xyz)")
            << QObject::tr("VTK for ParaView (*.vtp *.vtu)");
  }
  return filters;
}

QStringList rowFilters() { return {"CSV (*.csv)", "JSON (*.jsonl *.json)", QObject::tr("Text (*.txt)")}; }

/// `save` goes through all frames, and returns why some failed.
void askToExportRun(QWidget* parent, Workspace& workspace, const QString& name, const QStringList& filters,
                    const std::function<decltype(saveRowsOfAllFrames)>& save) {
  askToSave(
      parent, QObject::tr("Export"), workspace.suggestedName(name), filters, [&workspace, save](const QString& path) {
        workspace.writeLater(path, [&workspace, save, path](OpenFile& file, const FrameRequest& request,
                                                            const JobContext& context) {
          const std::vector<std::string> failures = save(path.toStdString(), file, request.settings, context);
          if (failures.empty()) return;
          const QString frames = countText(std::ssize(failures), QObject::tr("frame has"), QObject::tr("frames have"));
          context.post([&workspace, text = QObject::tr("%1 no rows in the export. The first reason: %2")
                                               .arg(frames, qs(failures.front()))] { emit workspace.failed(text); });
        });
      });
}

}  // namespace

void askToExport(QWidget* parent, Workspace& workspace, const Output& output) {
  const auto save = [&workspace, &output](const QString& path) {
    const ViewOptions& view = workspace.viewOptions();
    const std::size_t paths = workspace.document.phase() == Phase::Pores ? view.streamlineCount : view.pathCount;
    workspace.writeLater(path, [=, &output, checks = workspace.document.checksOfRows()](
                                   OpenFile& file, const FrameRequest& request, const JobContext& context) {
      saveOutput(output, path.toStdString(), {.pathCount = paths, .checks = checks},
                 file.analyzerOfAllLabels(request, context), context);
    });
  };
  askToSave(parent, QObject::tr("Export"), workspace.suggestedName(qs(output.name)), filtersFor(output.kind), save);
}

void askToExportRows(QWidget* parent, Workspace& workspace) {
  askToSave(parent, QObject::tr("Export"), workspace.suggestedName("results"), rowFilters(),
            [&workspace](const QString& path) {
              workspace.writeLater(path, [path, checks = workspace.document.checksOfRows()](
                                             OpenFile& file, const FrameRequest& request, const JobContext& context) {
                saveRows(path.toStdString(), file.analyzerOfAllLabels(request, context).rows(context, checks),
                         request.settings);
              });
            });
}

void askToExportRowsOfAllFrames(QWidget* parent, Workspace& workspace) {
  askToExportRun(parent, workspace, "all-frames", rowFilters(), saveRowsOfAllFrames);
}

void askToExport(QWidget* parent, Workspace& workspace, const RunOutput& output) {
  askToExportRun(parent, workspace, qs(output.name), filtersFor(Output::Kind::Tables),
                 std::bind_front(saveRunOutput, std::cref(output)));
}

void copyMethods(Workspace& workspace) {
  const Document& document = workspace.document;
  const bool hasRun = document.frameCount() > 1 && document.subject() != kDensity;
  const bool isWhole = hasRun && document.runRows().frames() == document.frameCount();
  const Case shown = document.shown();
  const std::string ofRun =
      isWhole ? document.runRows().summary({&shown, 1}).methods(shown, document.frameRows().front().labels) : "";
  const QString done = hasRun && !isWhole
                           ? QObject::tr("Copied the methods paragraph, without a mean since not all frames are solved")
                           : QObject::tr("Copied the methods paragraph");
  const auto task = [&workspace, ofRun, done, checks = document.checksOfRows()](
                        OpenFile& openFile, const FrameRequest& request, const JobContext& context) {
    const Case which = openFile.shownCase(request, context);
    context.post(
        [&workspace, done, text = qs(openFile.analyzer(request, context).methods(which, context, checks) + ofRun)] {
          QGuiApplication::clipboard()->setText(text);
          emit workspace.announced(done);
        });
  };
  workspace.document.runTask(task, [&workspace](const QString& message) { emit workspace.failed(message); });
}

void copyCommandLine(Workspace& workspace) {
  const Document& document = workspace.document;
  const auto frame =
      document.frameCount() == 1 || document.subject() == kDensity ? std::nullopt : std::optional(document.frame());
  QGuiApplication::clipboard()->setText(
      qs(commandLine(document.source().openFile->words(), frame, document.settings())));
  emit workspace.announced(QObject::tr("Copied the command line"));
}

}  // namespace meander
