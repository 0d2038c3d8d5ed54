#pragma once

#include "core/views/setting_sheet.h"
#include "ui/kit/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QWidget>

namespace offsetlab {

/// One setting: its value, its help, its default, and whether it differs from that.
class SettingEditor : public QWidget {
    Q_OBJECT

public:
    /// Carries out a change, and returns why not if it cannot.
    using Apply = std::function<QString(const SettingChange&)>;

    SettingEditor(const SettingRow& row, Apply apply, const Theme& theme, QWidget* parent = nullptr);

    /// Leaves alone what is being typed.
    void setValue(const SettingValue& value);
    /// Carries out what has been typed but not entered. False if that is at fault.
    bool finish();

private:
    QString shown(const SettingValue& value) const;
    void showValue();
    bool submit(const QString& text);

    SettingRow m_row;
    Apply m_apply;
    QLineEdit* m_text = nullptr;
    QComboBox* m_choice = nullptr;
    QLabel* m_mark;
    QPushButton* m_reset;
    QLabel* m_fault;
};

} // namespace offsetlab
