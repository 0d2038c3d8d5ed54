#include "ui/host/desktop_host.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace offsetlab {
namespace {

QFileDialog* makeFileDialog(QWidget* window, const FileRequest& request, const Host::Chosen& then)
{
    auto* dialog = new QFileDialog(window, request.caption, request.path, request.filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that this dialog has closed before another opens.
    QObject::connect(dialog, &QFileDialog::fileSelected, window, then, Qt::QueuedConnection);
    return dialog;
}

} // namespace

void DesktopHost::chooseFile(QWidget* window, const FileRequest& request, const Chosen& then)
{
    QFileDialog* dialog = makeFileDialog(window, request, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void DesktopHost::chooseFolder(QWidget* window, const FileRequest& request, const Chosen& then)
{
    QFileDialog* dialog = makeFileDialog(window, request, then);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void DesktopHost::borrowFolder(QWidget* window, const FileRequest& request, const Chosen& then)
{
    chooseFolder(window, request, then);
}

void DesktopHost::chooseDestination(QWidget* window, const FileRequest& request, const Chosen& then)
{
    const QFileInfo suggestion(request.path);
    QFileDialog* dialog = makeFileDialog(window, {request.caption, suggestion.path(), request.filter}, then);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suggestion.suffix());
    dialog->selectFile(request.path);
    dialog->open();
}

void DesktopHost::reuseDestination(QWidget* /*window*/, const FileRequest& request, const Chosen& then)
{
    then(request.path);
}

void DesktopHost::deliver(QWidget* /*window*/, const QString& /*path*/, const Delivered& then)
{
    then(Arrival::Certain);
}

void DesktopHost::copy(QWidget* /*window*/, const QString& text, const std::function<void(bool)>& then)
{
    QGuiApplication::clipboard()->setText(text);
    then(true);
}

QString DesktopHost::shown(const QString& path) const
{
    return QDir::toNativeSeparators(path);
}

} // namespace offsetlab
