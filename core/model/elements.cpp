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

Element describeElement(gemmi::El element) {
  const int number = element == gemmi::El::D ? 1 : static_cast<int>(element);
  const auto hundredths = [](float radius) { return std::round(radius * 100.0) / 100; };
  return {gemmi::element_name(element),           number,
          gemmi::molecular_weight(element),       hundredths(gemmi::covalent_radius(element)),
          hundredths(gemmi::vdw_radius(element)), displayColor(number)};
}

bool isAmong(std::string_view symbol, std::initializer_list<std::string_view> symbols) {
  return std::ranges::find(symbols, symbol) != symbols.end();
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
