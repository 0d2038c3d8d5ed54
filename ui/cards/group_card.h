#pragma once

#include "core/views/health.h"
#include "ui/kit/text_line.h"
#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>

namespace offsetlab {

/// A consumer group: its consumers and how they commit. A click on it selects it.
class GroupCard : public QWidget {
    Q_OBJECT

public:
    /// At 100%.
    static constexpr int usualWidth = 262;

    /// A compact one keeps its last row until it is selected.
    GroupCard(const UiContext& context, GroupId group, bool isCompact, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const ConsumerSettings& settings() const;
    TextLine* makeNote(const char* name) const;
    QWidget* makeFooter();
    void addMenu(QBoxLayout& row);
    void fillMenu(QMenu& menu);
    bool isSelected() const { return m_context.view->selection() == Selection(m_id); }
    bool seemsSteady(const GroupHealth& health) const;
    void refresh();
    void showNotes(const GroupHealth& health);
    QString traits(const GroupHealth& health) const;

    UiContext m_context;
    GroupId m_id;
    bool m_isCompact;
    TextLine* m_state;
    TextLine* m_outlook;
    TextLine* m_caveat;
    QLabel* m_traits;
    QWidget* m_footer;
};

} // namespace offsetlab
