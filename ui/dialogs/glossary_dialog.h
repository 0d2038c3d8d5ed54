#pragma once

#include "ui/kit/theme.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QScrollArea;

namespace offsetlab {

/// Every term, with a search field, beside the meaning of one.
class GlossaryDialog : public QDialog {
    Q_OBJECT

public:
    explicit GlossaryDialog(const Theme& theme, QWidget* parent = nullptr);

    /// By any of its forms.
    void showTerm(const QString& term);

private:
    void search(const QString& words);
    void showRow(int row);

    Theme m_theme;
    QLineEdit* m_search;
    QListWidget* m_terms;
    QScrollArea* m_entry;
};

} // namespace offsetlab
