#pragma once

#include "ui/diagram/picture.h"

#include <QImage>

namespace starwright::diagram {

/// A picture that is painted, and only has to be written. That may be done on any thread.
struct Rendering
{
    QString path;
    /// Either the pixels of a PNG, or the whole of an SVG or PDF.
    QImage pixels;
    QByteArray bytes;

    /// A file that is there already is replaced only once all is written.
    Result<> write() const;
};

/// All of a picture in full detail, in the format that the path's suffix names: png, svg or pdf.
Result<Rendering> renderingOf(const Picture &picture, const QString &path, const QString &title);

} // namespace starwright::diagram
