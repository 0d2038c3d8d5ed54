#include "ui/kit/colours.h"

#include "core/views/directory.h"

namespace offsetlab {

Colours Colours::of(Scheme scheme)
{
    switch (scheme) {
    case Scheme::Dark:
        return {.window = QColor(0x11151d),
                .card = QColor(0x1c222e),
                .inset = QColor(0x262e3c),
                .border = QColor(0x3c4659),
                .grid = QColor(0x2c3442),
                .ink = QColor(0xedf1f7),
                .muted = QColor(0xb3bdcf),
                .faded = QColor(0x8f9aae),
                .faint = QColor(0x707c92),
                .accent = QColor(0x6cb0ff),
                .calmFill = QColor(0x1d2f4a),
                .calmBorder = QColor(0x34547f),
                .caution = QColor(0xffc65c),
                .cautionMark = QColor(0xffc65c),
                .onCautionMark = QColor(0x2b1a00),
                .cautionFill = QColor(0x3a2e14),
                .cautionBorder = QColor(0x8a6a24),
                .harm = QColor(0xff8a80),
                .harmFill = QColor(0x43201f),
                .harmBorder = QColor(0x8f4540),
                .good = QColor(0x5fe0bd),
                .goodFill = QColor(0x143a32),
                .hues = {0x4a97fb, 0xfe55ba, 0x33e5af, 0xb9bcfe, 0xb5d16a, 0x9fb2cf, 0x4cc9f0, 0xd1a794},
                .tints = {0x14694f, 0x501faf, 0x7c5116, 0x294da2, 0x10421c, 0x9d2d7d, 0x55531a, 0x51443c}};
    case Scheme::HighContrast:
        return {.window = QColor(0xffffff),
                .card = QColor(0xffffff),
                .inset = QColor(0xf2f2f2),
                .border = QColor(0x595959),
                .grid = QColor(0xd6d6d6),
                .ink = QColor(Qt::black),
                .muted = QColor(0x1f1f1f),
                .faded = QColor(0x4d4d4d),
                .faint = QColor(0x595959),
                .accent = QColor(0x0040b0),
                .calmFill = QColor(0xe6f0ff),
                .calmBorder = QColor(0x7aa3e0),
                .caution = QColor(0x6b3d00),
                .cautionMark = QColor(0xffcc33),
                .onCautionMark = QColor(Qt::black),
                .cautionFill = QColor(0xfff3cc),
                .cautionBorder = QColor(0xc98f00),
                .harm = QColor(0xa80000),
                .harmFill = QColor(0xffeceb),
                .harmBorder = QColor(0xa80000),
                .good = QColor(0x004d3d),
                .goodFill = QColor(0xdcf5ec),
                .hues = {0x1a57a8, 0x480654, 0x0f3d30, 0x7700dd, 0x3f5400, 0x26344a, 0x005a78, 0x5c3a2b}};
    case Scheme::Light: break;
    }
    return {};
}

QColor Colours::group(const World& world, GroupId group) const
{
    return series(ordinalOf(world, group));
}

QColor Colours::tone(Tone tone) const
{
    switch (tone) {
    case Tone::Caution: return caution;
    case Tone::Harm: return harm;
    case Tone::Plain: break;
    }
    return ink;
}

} // namespace offsetlab
