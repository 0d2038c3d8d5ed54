#pragma once

#include "core/base/types.h"

#include <QIODevice>
#include <QImage>

#include <memory>

struct GifFileType;

namespace offsetlab {

/// Writes a GIF that loops, which is the one kind of animation that every slide program plays.
class GifWriter {
public:
    /// `out` must last as long.
    GifWriter(QIODevice& out, QSize size);

    void add(const QImage& frame, Millis shownFor);
    /// Whether all of it was written.
    bool finish();

private:
    struct Close {
        void operator()(GifFileType* file) const;
    };

    std::unique_ptr<GifFileType, Close> m_file;
    QImage m_previous;
    bool m_isSound = false;
};

} // namespace offsetlab
