#pragma once

#include "core/importing/importer.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace offsetlab {

class Theme;

/// In whichever Unicode encoding it was saved. Fails with a message that names the file.
tl::expected<Paste, QString> pasteFrom(const QString& path);

/// Takes a table from kafka-consumer-groups, and settings, and says what it makes of them as they are pasted.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// Deletes itself when it is closed.
    ImportDialog(const QString& table, const Theme& theme, QWidget* parent);

    void addFile(const QString& path);

signals:
    void imported(const offsetlab::Scenario& scene);

private:
    void refresh();

    QPlainTextEdit* m_table;
    QPlainTextEdit* m_settings;
    QPlainTextEdit* m_notes;
    QCheckBox* m_scale;
    QCheckBox* m_leaveOut;
    QPushButton* m_import;
    /// Files of settings, which may each be for another group.
    std::vector<Paste> m_files;
    std::optional<Scenario> m_scene;
};

} // namespace offsetlab
