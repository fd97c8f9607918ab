#pragma once

#include <QWidget>

#include "ui/panels/study/study.hpp"

/// The dialogs of a study. Each returns at once.
namespace meander {

using WordsHandler = std::function<void(const std::vector<std::string>& words)>;

/// For one or more files. Qt's own dialog also takes a typed pattern.
void askForFiles(QWidget* parent, const QString& title, const WordsHandler& chosen);
/// Tells while the user types how many files match. It starts from the files that are numbered like `file`.
void askForPattern(QWidget* parent, const std::string& file, const WordsHandler& chosen);
void askForSampleName(QWidget* parent, Study& study, int id);

}  // namespace meander
