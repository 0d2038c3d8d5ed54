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
    static constexpr std::array all{DetailTab::Events,  DetailTab::Offsets, DetailTab::Record,
                                    DetailTab::Outputs, DetailTab::Code,    DetailTab::OffsetsTopic,
                                    DetailTab::Brokers, DetailTab::Terminal};

    explicit DetailTabs(const UiContext& context, QWidget* parent = nullptr);

    void setTheme(const Theme& theme);

    static QString titleOf(DetailTab tab);
    /// Whether it needs more height than a few rows.
    static bool isTall(DetailTab tab)
    {
        return tab == DetailTab::Outputs || tab == DetailTab::Code || tab == DetailTab::OffsetsTopic
               || tab == DetailTab::Terminal;
    }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Page {
        std::function<void()> refresh;
        std::function<void(const Theme&)> setTheme;
    };

    /// In the order of DetailTab.
    void addPage(QWidget* widget, Page page);
    void fitMargins();
    QCheckBox* makeRoutineSwitch();
    void fitTabBar();
    void showChosenTab();
    void refresh();

    UiContext m_context;
    QTabWidget* m_tabs;
    QCheckBox* m_routine;
    std::vector<Page> m_pages;
    DetailTab m_shown{};
};

} // namespace offsetlab
