#pragma once

#include "core/views/topic_map.h"
#include "ui/session/ui_context.h"
#include "ui/stage/map_layout.h"

#include <QPainter>

namespace offsetlab {

/// Paints a topic's map.
class MapPainter {
    Q_DECLARE_TR_FUNCTIONS(MapPainter)

public:
    MapPainter(QPainter& painter, const UiContext& context, const MapLayout& layout, const TopicMap& map);

    void paint(const QRect& area) const;

    /// The words for those of its marks that are on the map now, each with its colour.
    static std::vector<std::pair<QString, QColor>> key(const UiContext& context, const TopicMap& map);

private:
    void paintHeadings() const;
    void paintRow(int band, int index) const;
    void paintCell(const QRectF& place, const MapCell& cell) const;
    void paintOwner(const QRectF& bar, const Wire& wire, GroupId group) const;
    void write(const QRectF& box, int flags, const QFont& font, const QColor& colour, const QString& words) const;

    QPainter& m_painter;
    const UiContext& m_context;
    const Colours& m_colours;
    const MapLayout& m_layout;
    const TopicMap& m_map;
    QFont m_figures;
};

} // namespace offsetlab
