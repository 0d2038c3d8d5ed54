#pragma once

#include "core/base/types.h"
#include "ui/session/ui_context.h"

#include <QRectF>

namespace offsetlab {

/// Lines up the copies of a partition, and the rows under them, by offset. It shows as much of the end as fits.
struct CopyAxis {
    /// For rows of this width, the first `left` of which is taken.
    static CopyAxis of(const UiContext& context, TopicPartition partition, double left, double width);

    OffsetRange window;
    double left = 0;
    double pitch = 0;

    double x(Offset offset) const
    {
        return left + static_cast<double>(std::clamp(offset, window.begin, window.end) - window.begin) * pitch;
    }
    QRectF cell(Offset offset, const QRectF& row) const { return {x(offset), row.top(), pitch, row.height()}; }
};

} // namespace offsetlab
