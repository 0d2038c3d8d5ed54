#pragma once

#include "ui/session/ui_context.h"

#include <QDialog>
#include <QMenu>
#include <QPointer>

namespace offsetlab {

/// The commands that build a scene, and their dialogs. It outlives the panels that offer them.
class Builder : public QObject, public SceneCommands {
    Q_OBJECT

public:
    Builder(Session& session, ViewState& view, QWidget* window);

    void setTheme(const Theme& theme) { m_theme = theme; }
    void fillMenu(QMenu& menu);
    /// Those that stay open beside the window.
    void closeDialogs();

    void add(Scope scope) override;
    void addPartition(const std::string& topic) override;
    void rename(const Subject& subject) override;
    void remove(const Subject& subject) override;
    void send(const std::string& topic) override;
    void subscribe(const Subject& who) override;
    void showSettings(const Subject& subject) override;
    void resetOffsets(const std::string& group) override;
    void deleteRecords(const std::string& topic) override;
    void addOutputTopic(const std::string& group) override;

private:
    Session& m_session;
    ViewState& m_view;
    QWidget* m_window;
    Theme m_theme;
    QPointer<QDialog> m_sendDialog;
    QPointer<QDialog> m_settingsDialog;
    QPointer<QDialog> m_toolDialog;
};

} // namespace offsetlab
