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

void describeType(Archive& json, TypeStyle& type) {
  json.member("color", type.colour);
  json.member("radius", type.radius);
  json.member("visible", type.visible);
  if (type.radius <= 0) type.radius.reset();
}

void describeLabel(Archive& json, LabelStyle& label) {
  json.member("name", label.name);
  json.member("color", label.colour);
}

void describeViewOptions(Archive& json, ViewOptions& viewOptions) {
  json.member("field", viewOptions.field);
  json.groups("fields", viewOptions.fieldStyles, describeField);
  json.groups("types", viewOptions.types, describeType);
  json.member("no_data_color", viewOptions.noData);
  json.member("atom_scale", viewOptions.atomScale);
  json.member("bond_scale", viewOptions.bondScale);
  json.member("occlusion", viewOptions.occlusion);
  json.member("copies", viewOptions.copies);
  json.member("path_count", viewOptions.pathCount);
  json.group("pores", [&](Archive& pores) {
    pores.member("walls", viewOptions.poreWalls);
    pores.word("solid", viewOptions.solid, {"atoms", "block", "hidden"});
    pores.member("solid_opacity", viewOptions.solidOpacity);
    pores.member("density_depth", viewOptions.densityDepth);
    pores.member("show_closed", viewOptions.closedPores);
    pores.member("show_streamlines", viewOptions.streamlines);
    pores.member("streamline_count", viewOptions.streamlineCount);
    pores.member("show_walkers", viewOptions.walkers);
    pores.member("walker_count", viewOptions.walkerCount);
  });
  json.group("image", [&](Archive& image) {
    image.groups("labels", viewOptions.labels, describeLabel);
    image.member("planes", viewOptions.planes);
    image.member("layers", viewOptions.layers);
    image.member("tint", viewOptions.tint);
  });
  json.group("slice", [&](Archive& slice) {
    slice.member("enabled", viewOptions.slice.enabled);
    slice.member("normal", viewOptions.slice.normal);
    slice.member("offset", viewOptions.slice.offset);
    slice.member("width", viewOptions.slice.width);
  });
  json.group("visible", [&](Archive& visible) {
    for (std::size_t role = 0; role < kRoleNames.size(); ++role) {
      visible.member(QString::fromUtf8(kRoleNames[role]), viewOptions.roles[role]);
    }
    visible.word("clusters", viewOptions.clusters, {"all", "largest", "all-but-largest"});
    visible.member("where", viewOptions.visibleWhere);
  });
  json.group("show", [&](Archive& show) {
    show.member("atoms", viewOptions.showAtoms);
    show.member("host", viewOptions.showHost);
    show.member("bonds", viewOptions.showBonds);
    show.member("electrodes", viewOptions.showElectrodes);
    show.member("bond_currents", viewOptions.bondCurrents);
    show.member("flux_arrows", viewOptions.fluxArrows);
    show.member("descent_paths", viewOptions.descentPaths);
    show.member("shortest_paths", viewOptions.shortestPaths);
    show.member("crop_box", viewOptions.cropBox);
    show.member("cell", viewOptions.showCell);
    show.member("tripod", viewOptions.showTripod);
    show.member("legend", viewOptions.showLegend);
    show.member("scale_bar", viewOptions.showScaleBar);
  });
}

void describeState(Archive& json, ViewState& state) {
  json.word("axis", state.shown.axis, {"x", "y", "z"});
  json.word("boundary", state.shown.boundary, {"electrodes", "periodic"});
  json.member("label", state.label);
  describeViewOptions(json, state.viewOptions);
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
  ViewOptions& viewOptions = state.viewOptions;
  viewOptions.atomScale = std::clamp(viewOptions.atomScale, 0.01, 10.0);
  viewOptions.bondScale = std::clamp(viewOptions.bondScale, 0.01, 10.0);
  viewOptions.occlusion = std::clamp(viewOptions.occlusion, 0.0, 1.0);
  viewOptions.pathCount = std::clamp(viewOptions.pathCount, 1, ViewOptions::kMostPaths);
  viewOptions.solidOpacity = std::clamp(viewOptions.solidOpacity, 0.0, 1.0);
  viewOptions.streamlineCount = std::clamp(viewOptions.streamlineCount, 1, ViewOptions::kMostStreamlines);
  viewOptions.walkerCount = std::clamp(viewOptions.walkerCount, 1, ViewOptions::kMostWalkers);
  for (int axis = 0; axis < 3; ++axis)
    viewOptions.copies[axis] = std::clamp(viewOptions.copies[axis], 1, ViewOptions::kMostCopies);
  if (!(std::abs(norm(viewOptions.slice.normal) - 1) < 1e-6) || viewOptions.slice.width < 0) viewOptions.slice = {};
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
