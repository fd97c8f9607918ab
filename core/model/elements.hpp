#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace meander {

struct Element {
  std::string_view symbol;
  int number = 0;
  double mass = 0;                      ///< In u.
  double covalentRadius = 0;            ///< In Å.
  double vanDerWaalsRadius = 0;         ///< In Å: Bondi's (1964), else Mantina's (2009), else Alvarez's (2013).
  double ccdcRadius = 0;                ///< In Å: the van der Waals radius of the CCDC's table, which Zeo++ uses.
  std::array<std::uint8_t, 3> color{};  ///< sRGB, for display.

  bool isNobleGas() const;
  /// The metalloids B, Si, Ge, As, Sb and Te bond covalently, and count as non-metals.
  bool isMetal() const;
  bool isHalogen() const;
  /// N, O, S, Se, Te and the halogens: those that take electrons from a metal.
  bool formsAnions() const;
};

inline constexpr int kHydrogen = 1;
inline constexpr int kCarbon = 6;
inline constexpr int kLastElement = 118;

/// By chemical symbol, in any letter case. "D" is deuterium.
std::optional<Element> findElement(std::string_view symbol);

std::optional<Element> elementWithNumber(int number);

/// The element whose standard atomic weight, rounded as force fields round it, is `mass`. A united atom such as CH₂
/// gives its heavy atom.
std::optional<Element> elementWithMass(double mass);

}  // namespace meander
