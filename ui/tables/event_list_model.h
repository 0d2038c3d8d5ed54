#pragma once

#include "core/events/event.h"
#include "ui/session/ui_context.h"

#include <QAbstractListModel>

#include <deque>

namespace offsetlab {

/// The session's events, newest first. Only the rows that are looked at are put into words.
class EventListModel final : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role : std::uint16_t { TimeRole = Qt::UserRole, HeadlineRole, DetailRole, ColourRole };

    explicit EventListModel(const UiContext& context, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    void setTheme(const Theme& theme) { m_context.theme = theme; }
    const Event& eventAt(const QModelIndex& index) const { return m_rows.at(static_cast<std::size_t>(index.row())); }

private:
    void startOver();
    void catchUp();

    UiContext m_context;
    Importance m_least;
    /// Its own copy, because a model must announce a row's removal while it can still be read.
    std::deque<Event> m_rows;
    std::int64_t m_nextNumber = 0;
};

} // namespace offsetlab
