#include "ui/tour/own_work.hpp"

#include <QFileInfo>

#include <algorithm>

#include "core/analysis/checks/grid_check.hpp"
#include "ui/document/built_in_sample.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander::tour {

bool isExample(const std::string& path) {
  return std::ranges::any_of(kExamples, [&](Example example) { return path == examplePath(example); });
}

Facts factsOfWork(const Workspace& workspace) {
  const Document& document = workspace.document;
  const Row* row = document.opening() ? nullptr : document.row(document.shown());
  const bool solved = row != nullptr && row->tauFactor;
  const bool noPath = row != nullptr && row->connected == false;
  const bool solving = row == nullptr && (document.opening() || document.solvingRows());
  Facts facts;
  facts.set("file", document.opening() ? QObject::tr("the file") : QFileInfo(qs(document.path())).fileName());
  facts.setFlag("example", !document.isOpen() || isExample(document.path()));
  facts.setFlag("solving", solving);
  facts.setFlag("solved", solved);
  facts.setFlag("noPath", noPath);
  facts.setFlag("failed", document.isOpen() && !solving && !solved && !noPath);
  facts.setFlag("warned", solved && std::ranges::count(document.notices(), Notice::Level::Warning, &Notice::level) > 0);
  facts.set("reason", document.failure() ? asSentence(qs(document.failure()->text)) : QString());
  if (!solved) return facts;
  facts.set("phase", qs(nameOf(row->phase)));
  if (row->tauFactorError) {
    facts.set("tau", qs(withError({row->tauFactorExtrapolated.value_or(*row->tauFactor), *row->tauFactorError})));
  } else {
    facts.number("tau", row->tauFactor);
  }
  return facts;
}

}  // namespace meander::tour
