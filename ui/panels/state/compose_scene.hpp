#pragma once

#include "ui/panels/state/scene_parts.hpp"

namespace meander {

/// For each of the frame's types: the look's choices over the element's colour and radius.
std::vector<render::TypeStyle> typeStyles(const SceneParts& parts, const ViewOptions& viewOptions);

QColor roleColour(Role role);
/// Such as "Dead end".
QString roleTitle(Role role);
/// Such as "Potential φ"; a file's column keeps its name.
QString fieldTitle(const QString& field, Phase phase = Phase::Atoms);

/// The colour scale of a field of numbers.
render::Colouring continuousColouring(const QString& field, const FieldStyle& style, const Statistics& statistics,
                                      Phase phase = Phase::Atoms);

/// Of a potential that is still being solved: from 0 to 1.
constexpr Statistics unitStatistics() { return {.finite = {0, 0, 1, 1}, .positive = {1e-3, 1e-3, 1, 1}}; }

/// Cheap. The background and the highlighted atoms are left to the caller.
render::Scene composeScene(const SceneParts& parts, const ViewOptions& viewOptions);

}  // namespace meander
