#include "ui/browser/browser_host.h"

#include "ui/kit/controls.h"
#include "ui/session/writing.h"

#include <QFileInfo>

namespace offsetlab {
namespace {

Host::Outcome outcomeOf(const QJsonValue& answer, const QString& path)
{
    const QString error = answer[u"error"].toString();
    return error.isEmpty() ? Host::Outcome() : fileFailure(path, error);
}

} // namespace

BrowserHost::BrowserHost(Page& page)
    : m_page(page)
{
}

void BrowserHost::chooseFile(QWidget* window, const FileRequest& request, const Chosen& then)
{
    choose("chooseFile", window, request, then);
}

void BrowserHost::chooseFolder(QWidget* window, const FileRequest& request, const Chosen& then)
{
    choose("chooseFolder", window, request, then);
}

void BrowserHost::borrowFolder(QWidget* window, const FileRequest& request, const Chosen& then)
{
    choose("borrowFolder", window, request, then);
}

void BrowserHost::chooseDestination(QWidget* window, const FileRequest& request, const Chosen& then)
{
    choose("chooseDestination", window, request, then);
}

void BrowserHost::reuseDestination(QWidget* window, const FileRequest& request, const Chosen& then)
{
    choose("reuseDestination", window, request, then);
}

void BrowserHost::deliver(QWidget* window, const QString& path, const Delivered& then)
{
    m_page.ask("deliver", {path}, window, [path, then](const QJsonValue& answer) {
        then(outcomeOf(answer, path).map([&answer] {
            return answer[u"isDownload"].toBool() ? Arrival::Unknown : Arrival::Certain;
        }));
    });
}

Host::Outcome BrowserHost::keep(const QString& path)
{
    return outcomeOf(m_page.call("keep", {path}), path);
}

void BrowserHost::copy(QWidget* window, const QString& text, const std::function<void(bool)>& then)
{
    m_page.ask("copy", {text}, window, [then](const QJsonValue& answer) { then(answer[u"error"].isUndefined()); });
}

QString BrowserHost::shown(const QString& path) const
{
    return QFileInfo(path).fileName();
}

QUrl BrowserHost::address() const
{
    // A course system may have put the reader's own credentials in it.
    return QUrl(m_page.call("address").toString())
        .adjusted(QUrl::RemoveFragment | QUrl::RemoveQuery | QUrl::RemoveUserInfo);
}

void BrowserHost::follow(const QJsonValue& answer, QWidget* window, const Chosen& then)
{
    if (const QString error = answer[u"error"].toString(); !error.isEmpty()) {
        showMessage(window, tr("The browser could not do that."), error);
    } else if (const QString path = answer[u"path"].toString(); !path.isEmpty()) {
        then(path);
    }
}

void BrowserHost::choose(const char* question, QWidget* window, const FileRequest& request, const Chosen& then)
{
    m_page.ask(question, {request.path}, window,
               [window, then](const QJsonValue& answer) { follow(answer, window, then); });
}

} // namespace offsetlab
