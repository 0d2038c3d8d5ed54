#pragma once

#include "ui/session/ui_context.h"

#include <QFrame>

namespace offsetlab {

/// What one group has done to the world: its counters, and its latest receipts.
class WorldCard : public QFrame {
    Q_OBJECT

public:
    /// At 100%, beside its group.
    static constexpr int usualWidth = 158;

    /// Below its group, it has a heading of its own and no room for receipts.
    WorldCard(const UiContext& context, GroupId group, bool isBelow, QWidget* parent = nullptr);
};

} // namespace offsetlab
