#pragma once

#include <QImage>
#include <QWidget>

#include <memory>

#include "ui/render/scene/camera.hpp"
#include "ui/render/scene/draw_cost.hpp"
#include "ui/render/scene/field_path.hpp"
#include "ui/render/scene/scene.hpp"
#include "ui/render/view/handle.hpp"

namespace meander::render {

struct Projection;

/// The sample, with its legend beside it. Where OpenGL is missing or too old, it shows a message instead.
///
/// Dragging turns the sample; with Shift, or the right or middle button, it pans; the wheel zooms at the pointer; a
/// double click centres an atom. Arrow keys turn, with Shift they pan, + and - zoom, and Home fits.
class SceneView : public QWidget {
  Q_OBJECT

 public:
  explicit SceneView(QWidget* parent = nullptr);
  ~SceneView() override;

  /// Cheap: the next paint sends only what has changed. Leaves the camera alone.
  void setScene(Scene scene);
  const Scene& scene() const;

  /// The back end that the fields come from, which is asked for interop.
  void setBackend(std::shared_ptr<Backend> backend);
  void setUploadForced(bool forced);
  FieldPath fieldPath() const;

  void setCamera(const Camera& camera);
  const Camera& camera() const;
  /// Keeps the direction.
  void fit();
  /// Glides until `span` around `target` fills the view; 0 shows about 20 atoms across.
  void flyTo(const Vec3& target, double span = 0);

  /// What views that stand side by side agree on, so that they draw at one scale.
  struct Fit {
    double span = 0;  ///< That a fitting camera covers.
    int legendWidth = 0;

    bool operator==(const Fit&) const = default;
  };
  /// The view takes at least these.
  void setLeastFit(const Fit& least);
  int ownLegendWidth() const;
  /// What fitting its own sample would cover, beside a legend of that width.
  double fittedSpan(int legendWidth) const;
  /// With the target and the span that are drawn. The scene must have a geometry.
  Camera drawnCamera() const;

  /// The atom or the voxel drawn at a point of this widget, or -1.
  std::int32_t atomAt(const QPointF& point) const;
  /// Where a place in the sample is drawn in this widget.
  QPointF pointOf(const Vec3& position) const;
  /// The part of this widget that is left to the sample.
  QRect sampleRect() const;
  /// Where the slice's handle is drawn, while a slice is enabled.
  std::optional<QPointF> sliceHandle() const;
  /// Where that handle is drawn, if it is.
  std::optional<QPointF> handlePoint(Handle handle) const;

  /// Draws what is pending at full quality, and returns the whole widget in device pixels.
  QImage picture();
  /// Why nothing can be drawn; else empty.
  QString failure() const;
  /// OpenGL's name for the graphics card, once the view has been shown.
  QString graphicsCard() const;
  DrawCost lastDraw() const;

 signals:
  /// -1 for a click on nothing.
  void atomClicked(std::int32_t atom, Qt::KeyboardModifiers modifiers);
  /// By the user, `fit` or `flyTo`; not by `setCamera`.
  void cameraChanged();
  /// The scene, the camera or the size, by whatever cause.
  void viewChanged();
  /// The view has moved its own slice already. `finished` comes with the button's release.
  void sliceDragged(const meander::render::Slice& slice, bool finished);
  /// `fraction` is of the crop box's whole cell, or of the image. The view waits for a scene that has it there.
  void handleDragged(meander::render::Handle handle, double fraction, bool finished);
  void fieldPathChanged();
  void failed(const QString& reason);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Parts;

  void replaceCanvas();
  void setFailure(const QString& reason);
  void paintFlatLayer(QPainter& painter) const;
  void redraw();
  void moveCamera(const Camera& camera);
  void glideTo(const Camera& camera);
  Projection projection() const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace meander::render
