#include "ui/panels/state/view_state.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace meander {
namespace {

/// Reads or writes the members of one JSON object, so that each key is spelled once for both directions.
class Archive {
 public:
  Archive() = default;
  explicit Archive(QJsonObject source) : object_(std::move(source)), reading_(true) {}

  const QJsonObject& object() const { return object_; }

  template <class T>
  void member(const QString& key, T& value) {
    if (!reading_) return void(object_.insert(key, encode(value)));
    decode(object_.value(key), value);
  }

  template <class T>
  void member(const QString& key, std::optional<T>& value) {
    T present = value.value_or(T{});
    if (!reading_ && value) member(key, present);
    if (reading_ && decode(object_.value(key), present)) value = present;
  }

  /// An enum or an index, saved as the word at its place in `words`.
  template <class T>
  void word(const QString& key, T& value, const QStringList& words) {
    QString text = words.value(static_cast<int>(value));
    member(key, text);
    if (words.contains(text)) value = static_cast<T>(words.indexOf(text));
  }

  void group(const QString& key, const std::function<void(Archive&)>& describe) {
    Archive inner = reading_ ? Archive(object_.value(key).toObject()) : Archive();
    describe(inner);
    object_.insert(key, inner.object_);
  }

  template <class T>
  void groups(const QString& key, std::map<QString, T>& entries, void (*describe)(Archive&, T&)) {
    group(key, [&](Archive& inner) {
      for (const QString& name : inner.object_.keys()) entries[name];
      for (auto& entry : entries) inner.group(entry.first, [&](Archive& one) { describe(one, entry.second); });
    });
  }

 private:
  template <class T>
  static QJsonValue encode(const T& value) {
    if constexpr (std::is_same_v<T, QColor>) {
      return value.isValid() ? QJsonValue(value.name()) : QJsonValue();
    } else if constexpr (requires { value.z; }) {
      return QJsonArray{value.x, value.y, value.z};
    } else {
      return value;
    }
  }

  template <class T>
  static bool decode(const QJsonValue& json, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = json.toBool(value);
      return json.isBool();
    } else if constexpr (std::is_same_v<T, int>) {
      value = json.toInt(value);
    } else if constexpr (std::is_same_v<T, double>) {
      value = json.toDouble(value);
    } else if constexpr (std::is_same_v<T, QString>) {
      value = json.toString(value);
    } else if constexpr (std::is_same_v<T, QColor>) {
      if (QColor::isValidColorName(json.toString())) value = QColor::fromString(json.toString());
    } else {
      for (int k = 0; k < 3; ++k) decode(json[k], value[k]);
    }
    return json.isDouble();
  }

  QJsonObject object_;
  bool reading_ = false;
};

void describeField(Archive& json, FieldStyle& style) {
  QString map = render::colourMapName(style.map);
  json.member("map", map);
  style.map = render::colourMapNamed(map).value_or(style.map);
  json.member("reversed", style.reversed);
  json.member("logarithmic", style.logarithmic);
  json.word("range", style.range, {"full", "percentile", "fixed"});
  json.member("low", style.low);
  json.member("high", style.high);
}

void describeType(Archive& json, TypeLook& type) {
  json.member("color", type.colour);
  json.member("radius", type.radius);
  json.member("visible", type.visible);
  if (type.radius <= 0) type.radius.reset();
}

void describeLook(Archive& json, Look& look) {
  json.member("field", look.field);
  json.groups("fields", look.fieldStyles, describeField);
  json.groups("types", look.types, describeType);
  json.member("no_data_color", look.noData);
  json.member("atom_scale", look.atomScale);
  json.member("bond_scale", look.bondScale);
  json.member("occlusion", look.occlusion);
  json.member("copies", look.copies);
  json.member("path_count", look.pathCount);
  json.group("pores", [&](Archive& pores) {
    pores.member("walls", look.poreWalls);
    pores.word("solid", look.solid, {"atoms", "block", "hidden"});
    pores.member("solid_opacity", look.solidOpacity);
    pores.member("show_closed", look.closedPores);
    pores.member("show_streamlines", look.streamlines);
    pores.member("streamline_count", look.streamlineCount);
  });
  json.group("slice", [&](Archive& slice) {
    slice.member("enabled", look.slice.enabled);
    slice.member("normal", look.slice.normal);
    slice.member("offset", look.slice.offset);
    slice.member("width", look.slice.width);
  });
  json.group("visible", [&](Archive& visible) {
    for (std::size_t role = 0; role < kRoleNames.size(); ++role) {
      visible.member(QString::fromUtf8(kRoleNames[role]), look.roles[role]);
    }
    visible.word("clusters", look.clusters, {"all", "largest", "all-but-largest"});
    visible.member("where", look.visibleWhere);
  });
  json.group("show", [&](Archive& show) {
    show.member("atoms", look.showAtoms);
    show.member("bonds", look.showBonds);
    show.member("electrodes", look.showElectrodes);
    show.member("bond_currents", look.bondCurrents);
    show.member("flux_arrows", look.fluxArrows);
    show.member("descent_paths", look.descentPaths);
    show.member("shortest_paths", look.shortestPaths);
    show.member("cell", look.showCell);
    show.member("tripod", look.showTripod);
    show.member("legend", look.showLegend);
    show.member("scale_bar", look.showScaleBar);
  });
}

void describeState(Archive& json, ViewState& state) {
  json.word("axis", state.shown.axis, {"x", "y", "z"});
  json.word("boundary", state.shown.boundary, {"electrodes", "periodic"});
  describeLook(json, state.look);
  if (!state.camera) return;
  json.group("camera", [&](Archive& camera) {
    camera.member("target", state.camera->target);
    camera.member("direction", state.camera->direction);
    camera.member("up", state.camera->up);
    camera.member("span", state.camera->span);
    camera.member("parallel", state.camera->parallel);
  });
}

void keepInRange(ViewState& state) {
  Look& look = state.look;
  look.atomScale = std::clamp(look.atomScale, 0.01, 10.0);
  look.bondScale = std::clamp(look.bondScale, 0.01, 10.0);
  look.occlusion = std::clamp(look.occlusion, 0.0, 1.0);
  look.pathCount = std::clamp(look.pathCount, 1, Look::kMostPaths);
  look.solidOpacity = std::clamp(look.solidOpacity, 0.0, 1.0);
  look.streamlineCount = std::clamp(look.streamlineCount, 1, Look::kMostStreamlines);
  for (int axis = 0; axis < 3; ++axis) look.copies[axis] = std::clamp(look.copies[axis], 1, Look::kMostCopies);
  if (!(std::abs(norm(look.slice.normal) - 1) < 1e-6) || look.slice.width < 0) look.slice = {};
  if (state.camera &&
      (!std::isnormal(norm(cross(state.camera->direction, state.camera->up))) || state.camera->span < 0)) {
    state.camera.reset();
  }
}

}  // namespace

std::string viewStateToJson(const ViewState& state) {
  ViewState copy = state;
  Archive json;
  describeState(json, copy);
  return QJsonDocument(json.object()).toJson(QJsonDocument::Compact).toStdString();
}

ViewState viewStateFromJson(const std::string& text) {
  Archive json(QJsonDocument::fromJson(QByteArray::fromStdString(text)).object());
  ViewState state;
  if (json.object().contains("camera")) state.camera.emplace();
  describeState(json, state);
  keepInRange(state);
  return state;
}

}  // namespace meander
