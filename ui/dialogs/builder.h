#pragma once

#include "ui/session/ui_context.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QPointer>

namespace offsetlab {

/// The commands that build a scene, and their dialogs. It outlives the panels that offer them.
class Builder : public QObject {
    Q_OBJECT

public:
    Builder(Session& session, ViewState& view, QWidget* window);

    void setTheme(const Theme& theme) { m_theme = theme; }
    void fillMenu(QMenu& menu);
    /// Those that stay open beside the window.
    void closeDialogs();

    /// A topic, a producer or a group.
    void add(Scope scope);
    void addPartition(const std::string& topic);
    void rename(const Subject& subject);
    void remove(const Subject& subject);
    void send(const std::string& topic);
    void showSettings(const Subject& subject);
    /// Each starts with the first topic or group where the name is empty.
    void resetOffsets(const std::string& group);
    void deleteRecords(const std::string& topic);
    /// Gives a group a new topic to write to, and makes it commit in transactions.
    void addOutputTopic(const std::string& group);

private:
    /// Once the panel that asked has returned, since the action may delete it.
    void performSoon(const Action& action);

    Session& m_session;
    ViewState& m_view;
    QWidget* m_window;
    Theme m_theme;
    QPointer<QDialog> m_sendDialog;
    QPointer<QDialog> m_settingsDialog;
    QPointer<QDialog> m_toolDialog;
};

/// Adds the button that offers a subject's settings, renaming and removal, if the scene can be built on.
/// Returns its menu, or else null.
QMenu* addItemMenu(QBoxLayout& row, const UiContext& context, const Subject& subject);

} // namespace offsetlab
