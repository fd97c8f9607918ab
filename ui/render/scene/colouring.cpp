#include "ui/render/scene/colouring.hpp"

#include <algorithm>
#include <array>

namespace meander::render {
namespace {

struct NamedMap {
  ColourMap map;
  const char* name;
  std::array<QRgb, 17> stops;
};

/// Even samples of the published maps: the first four by Smith and van der Walt (viridis with Firing), cividis by
/// Nuñez, Anderton and Renslow, cool-warm by Moreland. Grey is even in CIE lightness. In the order of the enum.
constexpr std::array<NamedMap, 7> kNamedMaps{{
    {ColourMap::Viridis,
     "viridis",
     {0x440154, 0x48186A, 0x472D7B, 0x424086, 0x3B528B, 0x33638D, 0x2C728E, 0x26828E, 0x21918C, 0x1FA088, 0x28AE80,
      0x3FBC73, 0x5EC962, 0x84D44B, 0xADDC30, 0xD8E219, 0xFDE725}},
    {ColourMap::Plasma,
     "plasma",
     {0x0D0887, 0x310597, 0x4C02A1, 0x6600A7, 0x7E03A8, 0x9511A1, 0xAA2395, 0xBC3587, 0xCC4778, 0xDA5A6A, 0xE66C5C,
      0xF0804E, 0xF89540, 0xFDAC33, 0xFDC527, 0xF8DF25, 0xF0F921}},
    {ColourMap::Inferno,
     "inferno",
     {0x000004, 0x0B0724, 0x210C4A, 0x3D0965, 0x57106E, 0x71196E, 0x8A226A, 0xA32C61, 0xBC3754, 0xD24644, 0xE45A31,
      0xF1731D, 0xF98E09, 0xFCAC11, 0xF9CB35, 0xF2EA69, 0xFCFFA4}},
    {ColourMap::Magma,
     "magma",
     {0x000004, 0x0A0822, 0x1D1147, 0x36106B, 0x51127C, 0x6A1C81, 0x832681, 0x9C2E7F, 0xB73779, 0xD0416F, 0xE75263,
      0xF56B5C, 0xFC8961, 0xFEA772, 0xFEC488, 0xFDE2A3, 0xFCFDBF}},
    {ColourMap::Cividis,
     "cividis",
     {0x00224E, 0x002E6A, 0x1A386F, 0x32436D, 0x434E6C, 0x535A6D, 0x61656F, 0x6F7073, 0x7D7C78, 0x8C8878, 0x9B9476,
      0xABA072, 0xBCAE6C, 0xCDBB63, 0xDEC958, 0xF0D846, 0xFEE838}},
    {ColourMap::CoolWarm,
     "cool-warm",
     {0x3B4CC0, 0x4E68D8, 0x6282EA, 0x779AF7, 0x8DB0FE, 0xA3C2FE, 0xB9D0F9, 0xCCD9ED, 0xDDDCDC, 0xECD3C5, 0xF5C4AC,
      0xF7B093, 0xF4987A, 0xEB7D62, 0xDD5F4B, 0xCA3B37, 0xB40426}},
    {ColourMap::Grey,
     "grey",
     {0x262626, 0x303030, 0x3B3B3B, 0x474747, 0x525252, 0x5E5E5E, 0x6A6A6A, 0x777777, 0x848484, 0x919191, 0x9E9E9E,
      0xABABAB, 0xB9B9B9, 0xC6C6C6, 0xD4D4D4, 0xE2E2E2, 0xF1F1F1}},
}};

constexpr std::array<QRgb, kDistinctColours> kDistinct{
    0x3B82D6, 0xF28C28, 0x35A86B, 0xDC4450, 0x9467D0, 0x1FB5C4, 0xE8C22E, 0xE677B8, 0x9C6B44, 0x8DBF35,
    0x2D4FA2, 0xFFB48A, 0x17756B, 0x9E2A4F, 0xC5A8F0, 0x93D4F5, 0xA38A16, 0xF7B6CF, 0x62399A, 0xA5E0B0};

}  // namespace

std::vector<ColourMap> colourMaps() {
  std::vector<ColourMap> maps(kNamedMaps.size());
  std::ranges::transform(kNamedMaps, maps.begin(), &NamedMap::map);
  return maps;
}

QString colourMapName(ColourMap map) { return kNamedMaps.at(static_cast<std::size_t>(map)).name; }

std::optional<ColourMap> colourMapNamed(const QString& name) {
  for (const NamedMap& named : kNamedMaps) {
    if (name == named.name) return named.map;
  }
  return std::nullopt;
}

QColor colourAt(ColourMap map, double fraction) {
  const auto& stops = kNamedMaps.at(static_cast<std::size_t>(map)).stops;
  const double at = (fraction > 0 ? std::min(fraction, 1.0) : 0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
  const auto between = [&](int (*channel)(QRgb)) {
    return qRound(channel(stops[below]) +
                  (channel(stops[below + 1]) - channel(stops[below])) * (at - static_cast<double>(below)));
  };
  return {between(qRed), between(qGreen), between(qBlue)};
}

QColor distinctColour(std::size_t index) { return QColor::fromRgb(kDistinct[index % kDistinct.size()]); }

}  // namespace meander::render
