#pragma once

#include "ui/browser/page.h"

#include <QTimer>

namespace offsetlab {

class Link;
class MainWindow;
class Session;

/// Makes the main window behave as a page does: its title is the tab's, its place is in the address, and it may be
/// closed at any moment.
class BrowserTab : public QObject {
    Q_OBJECT

public:
    /// It fills the page with the window. All three must outlive it.
    BrowserTab(Page& page, const Session& session, MainWindow& window);

    /// Follows the link that the page was opened with, and says if nothing can be kept.
    void start();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listen();
    /// The browser does not wait for a dialog to be answered, as a desktop does.
    void whenFree(std::function<void()> command);
    void runWaiting();
    void followGuide();
    void showPlace(const Link& link);

    Page& m_page;
    MainWindow& m_window;
    /// Opening any scene clears the link from the address.
    QString m_firstAddress;
    std::function<void()> m_waiting;
    QTimer m_retry;
};

} // namespace offsetlab
