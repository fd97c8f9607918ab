#pragma once

#include "ui/panels/sidebar/section.hpp"

/// The sidebar's sections, each made in a file of its own.
namespace meander {

Section* makeResultSection(Workspace& workspace);
Section* makeVolumeSection(Workspace& workspace);
Section* makePoreSection(Workspace& workspace);
Section* makeBondSection(Workspace& workspace);
Section* makeElectrodeSection(Workspace& workspace);
Section* makeSelectionSection(Workspace& workspace);
Section* makeCellSection(Workspace& workspace);
Section* makeSolveSection(Workspace& workspace);
Section* makeFileSection(Workspace& workspace);

Section* makeColourSection(Workspace& workspace);
Section* makeCurrentSection(Workspace& workspace);
Section* makeVisibilitySection(Workspace& workspace);
Section* makeAppearanceSection(Workspace& workspace);

/// Lists what the atoms can be coloured by, and keeps itself up to date.
QComboBox* makeFieldChoice(Workspace& workspace);

/// Also switches to the cutoff rule.
void editCutoff(Workspace& workspace, std::optional<double> cutoff, Pace pace);
/// A slice that is switched on starts through the middle of the sample.
void editSliceEnabled(Workspace& workspace, bool enabled);

/// Such as "y, electrodes".
QString caseTitle(Case which);
/// The type's name, with the label that the file gives it.
QString typeTitle(const AtomType& type);

}  // namespace meander
