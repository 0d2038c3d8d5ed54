#pragma once

#include "ui/course/lab.h"

#include <QFrame>

class QScrollArea;

namespace offsetlab {

class LabPanel : public QFrame {
    Q_OBJECT

public:
    LabPanel(Lab& lab, const Theme& theme);

private:
    static QString titleOf(LabStep step);
    QString textOf(LabStep step) const;
    void refresh();

    Lab& m_lab;
    Theme m_theme;
    QScrollArea* m_scroller;
    std::optional<std::pair<LabStep, QString>> m_shown;
};

} // namespace offsetlab
