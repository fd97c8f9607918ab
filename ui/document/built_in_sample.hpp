#pragma once

#include <QString>

#include <array>
#include <string>

#include "core/model/settings.hpp"

namespace meander {

enum class Example { Gold, StretchedGold, Crystal, Threshold, Packing, Rods, IonConductor, Graphene, Hopping };

inline constexpr std::array kExamples{Example::Gold,         Example::StretchedGold, Example::Crystal,
                                      Example::Threshold,    Example::Packing,       Example::Rods,
                                      Example::IonConductor, Example::Graphene,      Example::Hopping};

/// For a menu.
QString exampleTitle(Example example);
QString exampleFileName(Example example);
/// Where `builtInSample` puts it.
std::string examplePath(Example example);
/// Gives the settings that the example is meant to show.
void adjustForExample(Example example, Settings& settings);

/// The path of a sample that the program holds or generates. It is written to the user's cache, so that projects and
/// copied command lines can name it. Throws WriteError.
std::string builtInSample(Example example = Example::StretchedGold);
/// Whether `builtInSample` has given that path.
bool isBuiltInSample(const std::string& path);

}  // namespace meander
