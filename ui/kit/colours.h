#pragma once

#include "core/base/types.h"
#include "ui/text/sentence.h"

#include <QColor>

#include <array>

namespace offsetlab {

class World;

enum class Scheme : std::uint8_t { Light, Dark, HighContrast };
inline constexpr std::array<std::string_view, 3> schemeNames{"light", "dark", "high-contrast"};

/// Amber always means a repeat and red a loss, so no group uses either. The initialisers are the light scheme.
struct Colours {
    static Colours of(Scheme scheme);

    QColor window{0xf3f5f9};
    QColor card{0xffffff};
    QColor inset{0xf3f5f9};
    QColor border{0xd9dee8};
    QColor grid{0xe9ecf2};
    QColor ink{0x1b212d};
    QColor muted{0x545f73};
    /// Text that no longer counts.
    QColor faded{0x6b7588};
    QColor faint{0x97a1b3};
    QColor accent{0x0b69cb};
    QColor calmFill{0xeaf2fd};
    QColor calmBorder{0xc3daf5};
    QColor caution{0x9a5700};
    QColor cautionMark{0xffd88a};
    QColor onCautionMark{0x6b3d00};
    QColor cautionFill{0xfff6e2};
    QColor cautionBorder{0xf3cf84};
    QColor harm{0xc42525};
    QColor harmFill{0xfdeceb};
    QColor harmBorder{0xf2b4b1};
    QColor good{0x0b6e5c};
    QColor goodFill{0xe3f6f0};
    /// The first four hues, and the first six tints, stay apart for each kind of colour blindness.
    std::array<QRgb, 8> hues{0x0a55c0, 0x6f1f72, 0x00836d, 0x7d1ff0, 0x56700f, 0x3d4f6b, 0x0a7ea4, 0x7b5544};
    std::array<QRgb, 8> tints{0xa8e0cd, 0xd5b8fb, 0xfddfb6, 0xcce2fc, 0xb2e878, 0xe9aadc, 0xf2f0c6, 0xe9e0d8};

    QColor series(std::size_t index) const { return hues.at(index % hues.size()); }
    QColor group(const World& world, GroupId group) const;
    /// One side of a what-if.
    QColor run(std::size_t side) const { return series(2 + side); }
    QColor keyTint(std::size_t index) const { return tints.at(index % tints.size()); }
    QColor tone(Tone tone) const;
};

} // namespace offsetlab
