#include "core/model/elements.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <gemmi/elem.hpp>
#include <limits>
#include <numbers>
#include <string>

namespace meander {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

/// The hues that chemists expect, kept off pure black and white so that they show on either background.
constexpr std::pair<std::string_view, std::uint32_t> kCustomaryColors[] = {
    {"H", 0xeeeeee},  {"Li", 0xc083f0}, {"B", 0xf2b0a8},  {"C", 0x808488},  {"N", 0x3d62e8},  {"O", 0xe8392f},
    {"F", 0x93d95a},  {"Na", 0xa463e6}, {"Mg", 0x8fdc32}, {"Al", 0xbcb4bc}, {"Si", 0xe8c397}, {"P", 0xf58a1f},
    {"S", 0xf2e03c},  {"Cl", 0x3fd148}, {"Ar", 0x82cde0}, {"K", 0x8c48cc},  {"Ca", 0x5cc46a}, {"Ti", 0xb4bcc6},
    {"Cr", 0x8a9bc4}, {"Mn", 0x9d7cc2}, {"Fe", 0xd96c38}, {"Co", 0xe892a4}, {"Ni", 0x62c462}, {"Cu", 0xcc8046},
    {"Zn", 0x8085b2}, {"Br", 0xa63a2e}, {"Zr", 0x96d8d8}, {"Pd", 0x2a7f96}, {"Ag", 0xc6c8cc}, {"I", 0x922c9a},
    {"W", 0x3a92cc},  {"Pt", 0xd0d0de}, {"Au", 0xf5c63a}, {"Pb", 0x62666e}};

bool isAmong(std::string_view symbol, std::initializer_list<std::string_view> symbols) {
  return std::ranges::find(symbols, symbol) != symbols.end();
}

Rgb displayColor(int number) {
  const std::string_view symbol = gemmi::element_name(static_cast<gemmi::El>(number));
  for (const auto& [name, rgb] : kCustomaryColors) {
    if (name == symbol) {
      return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
              static_cast<std::uint8_t>(rgb)};
    }
  }
  // Steps of the golden angle keep neighbours in the periodic table far apart in hue.
  const double hue = number * (2 - std::numbers::phi);
  const auto channel = [&](double phase) {
    return static_cast<std::uint8_t>(160 + 70 * std::cos(2 * std::numbers::pi * (hue - phase)));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

/// Alvarez, Dalton Trans. 42, 8617 (2013), for the elements that Bondi and Mantina lack. He has none for promethium,
/// which takes the mean of its neighbours'.
constexpr std::pair<std::string_view, double> kAlvarezRadii[] = {
    {"Sc", 2.58}, {"Ti", 2.46}, {"V", 2.42},  {"Cr", 2.45}, {"Mn", 2.45}, {"Fe", 2.44}, {"Co", 2.40}, {"Y", 2.75},
    {"Zr", 2.52}, {"Nb", 2.56}, {"Mo", 2.45}, {"Tc", 2.44}, {"Ru", 2.46}, {"Rh", 2.44}, {"La", 2.98}, {"Ce", 2.88},
    {"Pr", 2.92}, {"Nd", 2.95}, {"Pm", 2.93}, {"Sm", 2.90}, {"Eu", 2.87}, {"Gd", 2.83}, {"Tb", 2.79}, {"Dy", 2.87},
    {"Ho", 2.81}, {"Er", 2.83}, {"Tm", 2.79}, {"Yb", 2.80}, {"Lu", 2.74}, {"Hf", 2.63}, {"Ta", 2.53}, {"W", 2.57},
    {"Re", 2.49}, {"Os", 2.48}, {"Ir", 2.41}, {"Ac", 2.80}, {"Th", 2.93}, {"Pa", 2.88}, {"Np", 2.82}, {"Pu", 2.81},
    {"Am", 2.83}, {"Cm", 3.05}, {"Bk", 3.40}, {"Cf", 3.05}, {"Es", 2.70}};

/// The CCDC takes Bondi's radii but for these two, and 2 Å wherever he has none.
double ccdcRadiusOf(std::string_view symbol, double bondi) {
  if (symbol == "H" || symbol == "D") return 1.09;
  if (symbol == "Pt") return 1.72;
  const bool isBondis = isAmong(symbol, {"He", "Li", "C",  "N",  "O",  "F",  "Ne", "Na", "Mg", "Si", "P",  "S",
                                         "Cl", "Ar", "K",  "Ni", "Cu", "Zn", "Ga", "As", "Se", "Br", "Kr", "Pd",
                                         "Ag", "Cd", "In", "Sn", "Te", "I",  "Xe", "Au", "Hg", "Tl", "Pb", "U"});
  return isBondis ? bondi : 2;
}

Element describeElement(gemmi::El element) {
  const int number = element == gemmi::El::D ? 1 : static_cast<int>(element);
  const auto hundredths = [](float radius) { return std::round(radius * 100.0) / 100; };
  const std::string_view symbol = gemmi::element_name(element);
  const auto* alvarez = std::ranges::find(kAlvarezRadii, symbol, &std::pair<std::string_view, double>::first);
  const double radius = alvarez != std::end(kAlvarezRadii) ? alvarez->second : hundredths(gemmi::vdw_radius(element));
  return {symbol,
          number,
          gemmi::molecular_weight(element),
          hundredths(gemmi::covalent_radius(element)),
          radius,
          ccdcRadiusOf(symbol, radius),
          displayColor(number)};
}

}  // namespace

bool Element::isNobleGas() const { return isAmong(symbol, {"He", "Ne", "Ar", "Kr", "Xe", "Rn"}); }

bool Element::isHalogen() const { return isAmong(symbol, {"F", "Cl", "Br", "I", "At"}); }

bool Element::formsAnions() const { return isHalogen() || isAmong(symbol, {"N", "O", "S", "Se", "Te"}); }

bool Element::isMetal() const {
  return !isNobleGas() && !formsAnions() && !isAmong(symbol, {"H", "D", "B", "C", "Si", "P", "Ge", "As", "Sb"});
}

std::optional<Element> findElement(std::string_view symbol) {
  const auto isLetter = [](unsigned char c) { return c < 128 && std::isalpha(c) != 0; };
  if (symbol.empty() || symbol.size() > 2 || !std::ranges::all_of(symbol, isLetter)) return std::nullopt;
  const gemmi::El element = gemmi::find_element(std::string(symbol).c_str());
  if (element == gemmi::El::X) return std::nullopt;
  return describeElement(element);
}

std::optional<Element> elementWithNumber(int number) {
  if (number < 1 || number > static_cast<int>(gemmi::El::Og)) return std::nullopt;
  return describeElement(static_cast<gemmi::El>(number));
}

std::optional<Element> elementWithMass(double mass) {
  // Reduced units make every mass 1, which must not pass for hydrogen.
  if (mass == 1) return std::nullopt;
  int best = 0;
  double bestError = std::numeric_limits<double>::infinity();
  const auto consider = [&](int number, double weight) {
    const double error = std::abs(mass - weight);
    // Narrow enough to tell N (14.007) from CH₂ (14.027), and Sc (44.956) from a bead of 45.
    const double tolerance = std::clamp(weight * 9e-4, 0.012, 0.06);
    if (error > tolerance || error >= bestError) return;
    best = number;
    bestError = error;
  };
  const auto weightOf = [](int number) { return gemmi::molecular_weight(static_cast<gemmi::El>(number)); };
  for (int number = 1; number <= static_cast<int>(gemmi::El::Pu); ++number) consider(number, weightOf(number));
  // An element, and the most hydrogens whose mass it carries. Hydrogen's own entry is for its isotopes, and for the
  // mass repartitioning that allows longer time steps.
  constexpr std::pair<int, int> kUnitedAtoms[] = {{1, 2}, {6, 4}, {7, 3}, {8, 2}, {16, 1}};
  for (const auto& [number, mostHydrogens] : kUnitedAtoms) {
    for (int count = 1; count <= mostHydrogens; ++count) consider(number, weightOf(number) + count * weightOf(1));
  }
  return elementWithNumber(best);
}

}  // namespace meander
