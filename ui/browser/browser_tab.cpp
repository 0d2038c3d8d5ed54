#include "ui/browser/browser_tab.h"

#include "ui/browser/browser_host.h"
#include "ui/browser/description.h"
#include "ui/course/course_commands.h"
#include "ui/kit/controls.h"
#include "ui/shell/link_commands.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QScreen>

namespace offsetlab {
namespace {

/// A page can be smaller than any desktop, and has no window manager to see to this.
void keepOnScreen(QWidget& dialog)
{
    const QRect screen = dialog.screen()->availableGeometry();
    const QSize frame = dialog.frameSize() - dialog.size();
    dialog.resize(dialog.size().boundedTo(screen.size() - frame));
    const QSize spare = (screen.size() - frame - dialog.size()).expandedTo({0, 0});
    dialog.move(std::clamp(dialog.x(), screen.x(), screen.x() + spare.width()),
                std::clamp(dialog.y(), screen.y(), screen.y() + spare.height()));
}

/// Qt activates a dialog here before its controls show, and so passes over the one that was to have the keyboard. Enter
/// would then press "Don't save".
void keepFocus(const QDialog* dialog)
{
    if (QWidget* meant = dialog != nullptr ? dialog->focusWidget() : nullptr; meant != nullptr && !meant->isVisible()) {
        QTimer::singleShot(0, meant, [meant] { meant->setFocus(); });
    }
}

} // namespace

BrowserTab::BrowserTab(Page& page, const Session& session, MainWindow& window)
    : m_page(page)
    , m_window(window)
    , m_firstAddress(page.call("address").toString())
{
    window.setWindowFlag(Qt::FramelessWindowHint);
    QCoreApplication::instance()->installEventFilter(this);
    // A browser keeps these for its own windows and tabs, so they must not be offered.
    for (QAction* command : window.actions()) {
        if (command->shortcut() == QKeySequence::New
            || command->shortcut() == QKeySequence(Qt::CTRL | Qt::Key_PageDown)) {
            command->setShortcut({});
        }
    }
    m_retry.setInterval(100);
    m_retry.callOnTimeout(this, &BrowserTab::runWaiting);
    listen();
    connect(qApp, &QGuiApplication::focusObjectChanged, this, [this](QObject* focused) {
        const auto* widget = qobject_cast<QWidget*>(focused);
        m_page.call("expectTyping", {widget != nullptr && widget->testAttribute(Qt::WA_InputMethodEnabled)});
    });

    // A reload then comes back to the same lesson and step, and never to a link that has since been left.
    connect(&session, &Session::opened, this, [this] { m_page.call("showPlace", {QString()}); });
    connect(&window.links(), &LinkCommands::opened, this, &BrowserTab::showPlace);
    connect(&window.course(), &CourseCommands::guideChanged, this, &BrowserTab::followGuide);
}

void BrowserTab::start()
{
    if (Link::isMeant(m_firstAddress)) {
        m_window.links().open(m_firstAddress);
    }
    if (!m_page.call("canKeep").toBool()) {
        showMessage(
            &m_window, tr("This browser lets Offset Lab keep nothing."),
            tr("Your progress, preferences and unsaved work will be gone once this page is closed or "
               "reloaded. Save what you need. This site may be barred from storing data, or its storage may be full."));
    }
}

bool BrowserTab::eventFilter(QObject* watched, QEvent* event)
{
    if (auto* dialog = event->type() == QEvent::Show ? qobject_cast<QDialog*>(watched) : nullptr) {
        // Queued, since a dialog places itself as it is shown.
        QTimer::singleShot(0, dialog, [dialog] { keepOnScreen(*dialog); });
    }
    if (event->type() == QEvent::WindowActivate) {
        keepFocus(qobject_cast<QDialog*>(watched));
    }
    if (watched != &m_window) {
        return false;
    }
    if (event->type() == QEvent::WindowTitleChange || event->type() == QEvent::ModifiedChange) {
        m_page.call("showTitle", {phrase(m_window.isWindowModified() ? tr("%1* – Offset Lab") : tr("%1 – Offset Lab"),
                                         m_window.files().document().title())});
    } else if (event->type() == QEvent::WindowStateChange) {
        m_page.call("fillScreen", {m_window.isFullScreen()});
    }
    return false;
}

void BrowserTab::listen()
{
    m_page.handle("addressChanged", [this](const QJsonValue& address) {
        if (Link::isMeant(address.toString())) {
            whenFree([this, address] { m_window.links().open(address.toString()); });
        }
        return QJsonValue();
    });
    m_page.handle("dropped", [this](const QJsonValue& file) {
        whenFree([this, file] {
            BrowserHost::follow(file, &m_window, [this](const QString& path) { m_window.files().openFile(path); });
        });
        return QJsonValue();
    });
    m_page.handle("leftFullScreen", [this](const QJsonValue&) {
        QMetaObject::invokeMethod(&m_window, &MainWindow::stopPresenting, Qt::QueuedConnection);
        return QJsonValue();
    });
    m_page.handle("wouldLoseWork", [this](const QJsonValue&) {
        FileCommands& files = m_window.files();
        return QJsonValue(files.document().isModified()
                          && !(files.keepForRecovery() && m_page.call("canKeep").toBool()));
    });
    m_page.handle("describe", [](const QJsonValue&) { return QJsonValue(describeWindows()); });
}

void BrowserTab::whenFree(std::function<void()> command)
{
    m_waiting = std::move(command);
    m_retry.start();
}

void BrowserTab::runWaiting()
{
    if (QApplication::activeModalWidget() == nullptr) {
        m_retry.stop();
        m_window.raise();
        m_window.activateWindow();
        std::exchange(m_waiting, nullptr)();
    }
}

void BrowserTab::followGuide()
{
    const Guide* guide = m_window.course().guide();
    // A link would bring a teacher's file back as another lesson, with progress of its own.
    if (guide == nullptr || !guide->file().path.isEmpty() || guide->occasion() == Occasion::Showing) {
        m_page.call("showPlace", {QString()});
        return;
    }
    const auto show = [this] { showPlace(m_window.links().here()); };
    // Queued, since it may be opening still, and the address is cleared when that is announced.
    connect(guide, &Guide::changed, guide, show, Qt::QueuedConnection);
    QTimer::singleShot(0, guide, show);
}

void BrowserTab::showPlace(const Link& link)
{
    m_page.call("showPlace", {link.fragment().value_or(QString())});
}

} // namespace offsetlab
