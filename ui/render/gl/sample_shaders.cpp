#include "ui/render/gl/sample_shaders.hpp"

#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkOpenGLState.h>
#include <vtkShaderProgram.h>
#include <vtkTextureUnitManager.h>

#include <QResource>

#include "ui/render/charts/ticks.hpp"

namespace meander::render {
namespace {

constexpr std::array kSamplerNames{"atoms",   "tags",           "bonds",    "types",  "states",   "field",
                                   "palette", "currentPalette", "currents", "levels", "occlusion"};

/// How far atoms fade to the background while tubes or arrows are drawn through them.
constexpr double kVeil = 0.66;
/// The share of the depth buffer that lies in front of a backdrop. The sample ends well before it.
constexpr double kBeforeBackdrop = 0.998;
constexpr QColor kPlainPores{96, 160, 216};
constexpr QColor kSolidBlock{200, 205, 214};

std::string shaderText(const QString& name) {
  return QResource(QStringLiteral(":/shaders/") + name).uncompressedData().toStdString();
}

vtkShaderProgram* compileProgram(vtkOpenGLRenderWindow& window, SampleShaders::Program program, bool draft) {
  const QString name = std::array{"atom", "bond", "probe", "surface", "cut"}[static_cast<std::size_t>(program)];
  const std::string version = GLAD_GL_VERSION_4_2 != 0 ? "#version 420\n" : "#version 150\n";
  std::string vertex = version + (draft ? "#define DRAFT\n" : "") + shaderText("common.glsl");
  std::string fragment = vertex + "//VTK::Output::Dec\n";
  if (program == SampleShaders::Program::Atom || program == SampleShaders::Program::Bond) {
    vertex += shaderText("colours.glsl") + shaderText("sprite.vert");
    fragment += shaderText("sprite.frag");
  } else if (program != SampleShaders::Program::Probe) {
    for (std::string* text : {&vertex, &fragment}) *text += shaderText("colours.glsl") + shaderText("pore.glsl");
  }
  vertex += shaderText(name + ".vert");
  fragment += shaderText(name + ".frag");
  vtkShaderProgram* compiled = window.GetShaderCache()->ReadyShaderProgram(vertex.c_str(), fragment.c_str(), "");
  if (compiled == nullptr) throw DeviceError("The graphics driver could not compile the shaders that draw the sample.");
  return compiled;
}

Vec3 rgbOf(const QColor& colour) { return {colour.redF(), colour.greenF(), colour.blueF()}; }

Vec3 scaleUniform(const Colouring& colouring) {
  const Scale scale(colouring.low, colouring.high, colouring.logarithmic);
  return {scale.start, 1 / scale.length, scale.isLogarithmic ? 1.0 : 0.0};
}

}  // namespace

SampleShaders::SampleShaders(vtkOpenGLRenderWindow& window) : window_(window), textureUnits_(kSamplerNames.size()) {
  for (int& unit : textureUnits_) unit = window.GetTextureUnitManager()->Allocate();
}

SampleShaders::~SampleShaders() {
  for (const int unit : textureUnits_) window_.GetTextureUnitManager()->Free(unit);
}

void SampleShaders::prepare(const Drawing& drawing, const SampleBuffers& buffers, const QSize& viewport) {
  bindTextures(buffers);
  const Scene& scene = drawing.scene;
  std::vector<Program> programs;
  if (scene.pores) programs = {Program::Surface, Program::Cut};
  if (!scene.pores || showsAtoms(scene))
    programs.insert(programs.end(), {Program::Atom, Program::Bond, Program::Probe});
  for (const Program program : programs) {
    use(program, drawing, {});
    setView(drawing, viewport);
    if (program == Program::Probe) continue;
    for (std::size_t index = 0; index < kSamplerNames.size(); ++index) set(kSamplerNames[index], textureUnits_[index]);
    const bool drawsPores = program == Program::Surface || program == Program::Cut;
    drawsPores ? setPores(drawing) : setAtoms(drawing, buffers);
    setColours(scene, showsField(scene) && (drawsPores || !scene.pores));
    set("ghost", Vec3{}, 0);
    if (program == Program::Bond) setBonds(scene);
  }
}

void SampleShaders::use(Program program, const Drawing& drawing, const Vec3& offset) {
  const bool draft = drawing.flatSpheres() && (program == Program::Atom || program == Program::Bond);
  vtkShaderProgram*& compiled = programs_[draft ? 1 : 0][static_cast<std::size_t>(program)];
  if (compiled == nullptr) compiled = compileProgram(window_, program, draft);
  current_ = window_.GetShaderCache()->ReadyShaderProgram(compiled);
  set("eye", drawing.view.eye() - offset);
  set("copyOffset", offset);
}

void SampleShaders::setGhost(const Drawing& drawing, double strength, bool backdrop) {
  for (const Program program : {Program::Atom, Program::Bond}) {
    use(program, drawing, {});
    set("ghost", rgbOf(drawing.scene.style.background), strength);
    set("leastDepth", backdrop ? kBeforeBackdrop : 0.0);
  }
}

void SampleShaders::setVerticesEach(int count) { set("verticesEach", count); }

void SampleShaders::setProbeBox(const Box& box) {
  set("boxLow", box.low);
  set("boxHigh", box.high);
}

void SampleShaders::setCut(const Triple<Vec3>& face, const Vec3& outward, bool solid) {
  set("face", face, false);
  set("outward", outward);
  set("drawsSolid", static_cast<int>(solid));
}

unsigned SampleShaders::attribute(const char* name) { return current_->FindAttributeArray(name); }

void SampleShaders::bindTextures(const SampleBuffers& buffers) {
  const std::array arrays{&buffers.atoms,    &buffers.tags,           &buffers.bonds,   &buffers.types,
                          &buffers.states,   &buffers.field.values(), &buffers.palette, &buffers.currentPalette,
                          &buffers.currents, &buffers.levels};
  for (std::size_t index = 0; index < arrays.size(); ++index) {
    window_.GetState()->vtkglActiveTexture(GL_TEXTURE0 + textureUnits_[index]);
    glBindTexture(GL_TEXTURE_BUFFER, arrays[index]->texture());
  }
  window_.GetState()->vtkglActiveTexture(GL_TEXTURE0 + textureUnits_.back());
  glBindTexture(GL_TEXTURE_3D, buffers.occlusion);
}

void SampleShaders::setView(const Drawing& drawing, const QSize& viewport) {
  const Projection& view = drawing.view;
  const Box plane = drawing.viewPlane();
  set("turn", {view.right, view.up, -view.forward}, true);
  set("parallel", static_cast<int>(view.parallel));
  set("viewPlane", {plane.low.x, plane.low.y, plane.size().x / viewport.width()}, plane.size().y / viewport.height());
  set("pixels", viewport.width(), viewport.height());
  set("depthRange", view.nearDepth, view.farDepth);
  set("leastDepth", 0.0);
}

void SampleShaders::setAtoms(const Drawing& drawing, const SampleBuffers& buffers) {
  const Scene& scene = drawing.scene;
  const Sizes sizes(scene);
  set("hasStates", static_cast<int>(buffers.states.size() > 0));
  set("fadesNoData", static_cast<int>(fadesNoData(scene)));
  set("ownRadiusScale", sizes.ownScale);

  // Small spheres let the eye into the material, which then must not be dark.
  const double solidity = std::clamp(sizes.largestAtom / (0.5 * scene.geometry->spacing), 0.0, 1.0);
  setLight(drawing, scene.pores ? 0 : showsCurrents(scene) ? 0.2 : 0.3 + 0.7 * solidity);
  set("leastSky", drawing.skipsBuried() ? Occlusion::kBuriedSky : 0.0);
}

void SampleShaders::setLight(const Drawing& drawing, double strength) {
  const Scene& scene = drawing.scene;
  const Selection selection = selectionOf(scene);
  set("sliceNormal", selection.normal);
  set("sliceHeights", std::max(selection.low, -1e9), std::min(selection.high, 1e9));
  const Occlusion& grid = *drawing.occlusion;
  set("occlusionOrigin", grid.origin);
  set("occlusionScale", Vec3{1.0 / grid.size.x, 1.0 / grid.size.y, 1.0 / grid.size.z} / grid.voxel);
  set("occlusionVoxel", grid.voxel);
  set("occlusionStrength", std::clamp(scene.style.occlusion, 0.0, 1.0) * strength);
  set("relightDepth", !drawing.occlusionStale ? 0.0 : scene.pores ? 8 * grid.voxel : 2 * scene.geometry->spacing);
}

void SampleShaders::setPores(const Drawing& drawing) {
  const Scene& scene = drawing.scene;
  const Cell& cell = scene.geometry->cell;
  setLight(drawing, 1);
  set("gridSize", tripleCast<double>(scene.pores->size));
  set("cellOrigin", cell.origin);
  set("toFractions", cell.reciprocals(), true);
  set("copies", tripleCast<double>(selectionOf(scene).copies));
  set("hidesNoData", static_cast<int>(scene.style.hideNoData && !scene.style.walls));
  set("bodySide", scene.style.walls ? -1.0 : 1.0);
  set("plainColour", rgbOf(kPlainPores));
  set("solidColour", rgbOf(kSolidBlock));
}

void SampleShaders::setColours(const Scene& scene, bool byField) {
  const Colouring& colouring = scene.colouring;
  const auto count = std::ssize(colouring.categories);
  auto firstRepeated = count;
  while (firstRepeated > 0 && colouring.categories[firstRepeated - 1].label.isEmpty()) --firstRepeated;
  set("colourKind", byField ? static_cast<int>(colouring.kind) : 0);
  set("fieldScale", scaleUniform(colouring));
  set("categoryLayout", tripleCast<double>(Triple<std::ptrdiff_t>{colouring.firstCategory, count, firstRepeated}));
  set("noDataColour", rgbOf(colouring.noData));
  set("highlightColour", rgbOf(kAccent));
  set("veil", rgbOf(scene.style.background), seesThrough(scene) ? kVeil : 0.0);
}

void SampleShaders::setBonds(const Scene& scene) {
  const Sizes sizes(scene);
  set("cellVectors", scene.geometry->cell.vectors, false);
  set("bondRadii", sizes.bond, sizes.widestBond);
  set("hasCurrents", static_cast<int>(showsCurrents(scene)));
  set("currentScale", scaleUniform(scene.overlays.currentColouring));
}

// OpenGL ignores the location -1, which stands for a uniform that a program does not use.
int SampleShaders::location(const char* name) { return current_->FindUniform(name); }

void SampleShaders::set(const char* name, int value) { glUniform1i(location(name), value); }

void SampleShaders::set(const char* name, double value) { glUniform1f(location(name), static_cast<float>(value)); }

void SampleShaders::set(const char* name, double first, double second) {
  glUniform2f(location(name), static_cast<float>(first), static_cast<float>(second));
}

void SampleShaders::set(const char* name, const Vec3& value) {
  const auto [x, y, z] = tripleCast<float>(value);
  glUniform3f(location(name), x, y, z);
}

void SampleShaders::set(const char* name, const Vec3& value, double fourth) {
  const auto [x, y, z] = tripleCast<float>(value);
  glUniform4f(location(name), x, y, z, static_cast<float>(fourth));
}

void SampleShaders::set(const char* name, const Triple<Vec3>& vectors, bool asRows) {
  std::array<float, 9> values{};
  for (int index = 0; index < 9; ++index) values[index] = static_cast<float>(vectors[index / 3][index % 3]);
  glUniformMatrix3fv(location(name), 1, asRows ? GL_TRUE : GL_FALSE, values.data());
}

}  // namespace meander::render
