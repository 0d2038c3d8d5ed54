#pragma once

#include "ui/export/run_tables.h"
#include "ui/session/ui_context.h"

class QMainWindow;
class QMenu;

namespace offsetlab {

/// The Export menu.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    /// The view is the window's central widget.
    ExportCommands(Session& session, std::function<UiContext()> context, QMainWindow* window);

    QMenu* menu() const { return m_menu; }

private:
    QString nameEnding(const QString& ending) const;
    void exportView(bool asSvg);
    void exportStage(bool asSvg);
    void exportAnimation();
    void exportTable(RunTable table);

    std::function<UiContext()> m_context;
    Session& m_session;
    QMainWindow* m_window;
    QMenu* m_menu;
};

} // namespace offsetlab
