#pragma once

#include "ui/browser/page.h"
#include "ui/host/host.h"

#include <QCoreApplication>

namespace offsetlab {

/// Here a path names a copy in the page's memory. The page fills those from the browser's dialogs and its storage, and
/// empties them back.
class BrowserHost : public Host {
    Q_DECLARE_TR_FUNCTIONS(BrowserHost)

public:
    explicit BrowserHost(Page& page);

    void chooseFile(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void chooseFolder(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void borrowFolder(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void chooseDestination(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void reuseDestination(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void deliver(QWidget* window, const QString& path, const Delivered& then) override;
    Outcome keep(const QString& path) override;
    void copy(QWidget* window, const QString& text, const std::function<void(bool)>& then) override;

    QString shown(const QString& path) const override;
    bool isDesktop() const override { return false; }
    QUrl address() const override;

    /// Passes on the path in the page's answer, or shows its error. One with neither was cancelled.
    static void follow(const QJsonValue& answer, QWidget* window, const Chosen& then);

private:
    void choose(const char* question, QWidget* window, const FileRequest& request, const Chosen& then);

    Page& m_page;
};

} // namespace offsetlab
