#pragma once

#include "ui/panels/sidebar/section.hpp"

/// The sidebar's sections, each made in a file of its own.
namespace meander {

/// It refers to `sections`, which hold the settings that its warnings concern.
Section* makeRemedySection(Workspace& workspace, const std::vector<Section*>& sections);
Section* makeResultSection(Workspace& workspace);
Section* makeVolumeSection(Workspace& workspace);
Section* makeCropSection(Workspace& workspace);
Section* makePoreSection(Workspace& workspace);
Section* makeDensitySection(Workspace& workspace);
Section* makeRadiusSection(Workspace& workspace);
Section* makeBondSection(Workspace& workspace);
Section* makeJunctionSection(Workspace& workspace);
Section* makeElectrodeSection(Workspace& workspace);
Section* makeSelectionSection(Workspace& workspace);
Section* makeCellSection(Workspace& workspace);
Section* makeMeasureSection(Workspace& workspace);
Section* makeUnitSection(Workspace& workspace);
Section* makeRunSection(Workspace& workspace);
Section* makeSolveSection(Workspace& workspace);
Section* makeFileSection(Workspace& workspace);

Section* makePlaneSection(Workspace& workspace);
Section* makeColourSection(Workspace& workspace);
Section* makeCurrentSection(Workspace& workspace);
Section* makeVisibilitySection(Workspace& workspace);
Section* makeAppearanceSection(Workspace& workspace);

}  // namespace meander
