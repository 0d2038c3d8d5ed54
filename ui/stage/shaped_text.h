#pragma once

#include <QFont>
#include <QStaticText>

namespace offsetlab {

/// A line of plain text, shaped once. The stage draws the same few hundred words frame after frame.
struct ShapedText {
    static ShapedText of(const QFont& font, const QString& words);

    QStaticText text;
    double width = 0;
    double height = 0;
};

} // namespace offsetlab
