#pragma once

#include "ui/session/ui_context.h"

#include <QCheckBox>
#include <QFrame>
#include <QTabWidget>

namespace offsetlab {

/// The views that go into detail, one at a time. A tab that is out of sight is not kept up to date.
class DetailTabs : public QFrame {
    Q_OBJECT

public:
    static constexpr std::array all{DetailTab::Events, DetailTab::Offsets,      DetailTab::Record, DetailTab::Outputs,
                                    DetailTab::Code,   DetailTab::OffsetsTopic, DetailTab::Brokers};

    explicit DetailTabs(const UiContext& context, QWidget* parent = nullptr);

    static QString titleOf(DetailTab tab);
    /// Whether it needs more height than a few rows.
    static bool isTall(DetailTab tab)
    {
        return tab == DetailTab::Outputs || tab == DetailTab::Code || tab == DetailTab::OffsetsTopic;
    }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// In the order of DetailTab.
    void addPage(QWidget* page, std::function<void()> refresh);
    QCheckBox* makeRoutineSwitch();
    void fitRoutineSwitch();
    void showChosenTab();
    void refresh();

    UiContext m_context;
    QTabWidget* m_tabs;
    QCheckBox* m_routine;
    std::vector<std::function<void()>> m_refreshers;
};

} // namespace offsetlab
