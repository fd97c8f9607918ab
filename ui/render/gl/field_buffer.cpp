#include "ui/render/gl/field_buffer.hpp"

namespace meander::render {

void FieldBuffer::update(const std::shared_ptr<const FieldSnapshot>& field, const FieldSource& source) {
  if (field == held_ && source == source_) return;
  held_ = nullptr;
  if (field->size() != values_.size() || source != source_) {
    shared_.reset();
    staging_ = std::vector<float>();
    source_ = source;
    values_.allocate(field->size(), sizeof(float), nullptr);
    choosePath();
  }
  if (shared_) {
    try {
      shared_->fill(*field);
    } catch (const DeviceError& error) {
      fallBack(QString::fromUtf8(error.what()));
    }
  }
  if (!shared_) {
    staging_.resize(field->size());
    field->copyTo(staging_);
    values_.overwrite(std::as_bytes(std::span(staging_)));
  }
  held_ = field;
}

void FieldBuffer::choosePath() {
  if (source_.uploadForced) {
    fallBack(QStringLiteral("upload was asked for"));
  } else if (!source_.backend) {
    fallBack(QStringLiteral("no back end is set"));
  } else {
    try {
      shared_ = source_.backend->shareGlBuffer(values_.buffer());
      path_ = {FieldPath::Kind::Interop, {}};
    } catch (const DeviceError& error) {
      fallBack(QString::fromUtf8(error.what()));
    }
  }
}

void FieldBuffer::fallBack(const QString& reason) {
  shared_.reset();
  path_ = {FieldPath::Kind::Upload, reason};
}

}  // namespace meander::render
