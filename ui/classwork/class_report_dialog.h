#pragma once

#include "ui/classwork/class_results.h"
#include "ui/kit/theme.h"

#include <QDialog>

namespace offsetlab {

/// Students against skills, the commonest wrong answers, and the files that do not count.
class ClassReportDialog : public QDialog {
    Q_OBJECT

public:
    ClassReportDialog(Shared<ClassResults> results, const Theme& theme, QWidget* parent);

    const ClassResults& results() const { return *m_results; }

signals:
    void slipChosen(const offsetlab::Slip& slip);

private:
    QWidget* makeStudents(const Theme& theme) const;
    QWidget* makeSlips(const Theme& theme);
    QWidget* makeProblems() const;

    Shared<ClassResults> m_results;
};

} // namespace offsetlab
