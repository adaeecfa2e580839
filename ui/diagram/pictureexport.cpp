#include "ui/diagram/pictureexport.h"

#include "model/tr.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>

#include <cmath>

namespace starwright::diagram {

namespace {

/// Icons are pixels in every format, so vectors are painted this much finer than they are meant to be seen.
constexpr int vectorFineness = 4;

QSize pageOf(const Picture &picture)
{
    return picture.bounds().size() + QSize(0, laneHeaderHeight());
}

void paintPage(QPaintDevice &device, const Picture &picture, qreal scale)
{
    QPainter painter(&device);
    painter.scale(scale, scale);
    const QPoint corner = picture.bounds().topLeft();
    picture.paint(painter, {QRect(QPoint(), pageOf(picture)),
                            QTransform::fromTranslate(-corner.x(), laneHeaderHeight() - corner.y())});
}

/// Null if text would be too small to read at the most pixels that viewers take.
QImage pixelsOf(const Picture &picture)
{
    constexpr qreal longestSide = 32'000;
    constexpr qreal mostPixels = 64e6;
    const QSizeF page = pageOf(picture);
    const qreal scale = std::min({2.0, longestSide / std::max(page.width(), page.height()),
                                  std::sqrt(mostPixels / (page.width() * page.height()))});
    QImage image = scale < 0.7 ? QImage() : QImage((page * scale).toSize(), QImage::Format_RGB32);
    if (!image.isNull()) {
        image.fill(theme::color(Token::Canvas));
        paintPage(image, picture, scale);
    }
    return image;
}

void paintSvg(QBuffer &buffer, const Picture &picture, const QString &title)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(pageOf(picture));
    svg.setViewBox(QRect(QPoint(), pageOf(picture) * vectorFineness));
    // Qt writes the title as it is.
    svg.setTitle(title.toHtmlEscaped());
    svg.setDescription({});
    paintPage(svg, picture, vectorFineness);
}

void paintPdf(QBuffer &buffer, const Picture &picture, const QString &title)
{
    constexpr qreal longestSide = 14'400;
    const QSizeF page = pageOf(picture);
    const qreal points = std::min(0.75, longestSide / std::max(page.width(), page.height()));
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title);
    pdf.setCreator("Starwright");
    pdf.setResolution(qRound(72 * vectorFineness / points));
    pdf.setPageSize(QPageSize(page * points, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintPage(pdf, picture, pdf.resolution() * points / 72);
}

} // namespace

Result<> Rendering::write() const
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)
        && (pixels.isNull() ? file.write(bytes) >= 0 : pixels.save(&file, "PNG")) && file.commit())
        return Done();
    return Problem{.message = Tr::tr("The diagram was not written to %1: %2.").arg(path, file.errorString())};
}

Result<Rendering> renderingOf(const Picture &picture, const QString &path, const QString &title)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "png") {
        const QImage pixels = pixelsOf(picture);
        if (pixels.isNull())
            return Problem{
                .message = Tr::tr(
                    "The diagram is too large for a PNG. Export it as SVG or PDF, or focus on a part.")};
        return Rendering{path, pixels};
    }
    if (suffix != "svg" && suffix != "pdf")
        return Problem{.message =
                           Tr::tr("The diagram was not written. End the file's name in .png, .svg or .pdf.")};
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    (suffix == "svg" ? paintSvg : paintPdf)(buffer, picture, title);
    return Rendering{path, {}, buffer.data()};
}

} // namespace starwright::diagram
