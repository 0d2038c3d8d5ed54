#pragma once

#include "core/scenario/editing.h"
#include "ui/dialogs/setting_editor.h"

#include <QDialog>
#include <QListWidget>
#include <QVBoxLayout>

namespace offsetlab {

/// Whose settings a dialog shows, and what changing one does.
class SettingsSource {
public:
    virtual ~SettingsSource() = default;

    virtual std::vector<Subject> subjects() const = 0;
    virtual SettingSheet sheet(const Subject& subject) const = 0;
    /// A sentence on when a change takes effect.
    virtual QString effect(Scope scope) const = 0;
    /// Returns why not, if it cannot be done.
    virtual QString change(const Tweak& tweak) = 0;
};

/// Every setting of the settings table, one subject at a time. A change takes effect as soon as it is entered.
class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    SettingsDialog(std::unique_ptr<SettingsSource> source, Subject subject, const Theme& theme, QWidget* parent);
    ~SettingsDialog() override;

    /// Catches up with the source.
    void refresh();
    void reject() override;

private:
    void listSubjects();
    void showSubject();
    void dropEditors();

    std::unique_ptr<SettingsSource> m_source;
    Theme m_theme;
    std::vector<Subject> m_subjects;
    Subject m_subject;
    QListWidget* m_list;
    QLabel* m_effect;
    QVBoxLayout* m_rows;
    std::vector<SettingEditor*> m_editors;
};

} // namespace offsetlab
