#pragma once

#include <QImage>

#include <functional>

#include "ui/render/view/figure.hpp"

/// Small scenes whose pictures can be foretold, and ways to read those pictures.
namespace meander::test {

using namespace meander::render;

template <class T>
SharedArray<T> sharedArray(std::vector<T> values) {
  return std::make_shared<const std::vector<T>>(std::move(values));
}

Cell cubicCell(double side, const Vec3& origin = {});

/// At the centres of the unit cubes of a block, where `keep` holds.
std::vector<Vec3> blockSites(const Triple<int>& size, const std::function<bool(const Vec3&)>& keep = nullptr);

/// Red atoms and nothing else: no cell, no legend column, no occlusion.
Scene bareScene(const GeometryInput& input);

/// Five atoms of radius 0.7, at x = 1, 3, 5, 7, 9 along the middle of a cube of side 10.
Scene rowScene(std::span<const Edge> edges = {});

/// Colours atom i red, green or blue by i modulo 3.
void colourInTurn(Scene& scene);

inline Scene withField(Scene scene, std::shared_ptr<const FieldSnapshot> field) {
  scene.field = std::move(field);
  return scene;
}

/// Looks down z, in parallel, so that a square picture shows x and y from 0 to `side`.
Camera topCamera(double side);

/// Of a square picture taken with `topCamera(side)`.
QColor colourOver(const QImage& image, double x, double y, double side = 10);

/// 'r', 'g' or 'b' where one channel leads clearly, 'w' for white, and '-' for anything else.
char hueOf(const QColor& colour);

/// The hues over the five atoms of `rowScene`.
QString rowHues(const QImage& image);

int countPixels(const QImage& image, const std::function<bool(const QColor&)>& counts);

/// The mean difference of the channels of two images of one size, from 0 to 255.
double meanDifference(const QImage& first, const QImage& second);

}  // namespace meander::test
