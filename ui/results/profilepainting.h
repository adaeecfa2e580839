#pragma once

#include "engine/sources/sourceprofile.h"

class QPainter;
class QRect;

namespace starwright {

/// The room that a column's profile takes beneath its heading.
QSize profileSize();
/// Before the column's summary is there, it paints a placeholder.
void paintProfile(QPainter &painter, const QRect &rect, const SourceProfile &profile, const Name &column);
/// All that the profile says of a column, in lines; empty if nothing.
QString profileText(const SourceProfile &profile, const Name &column);

} // namespace starwright
