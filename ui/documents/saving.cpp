#include "ui/documents/saving.h"

#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

namespace offsetlab {
namespace {

using FilesInUse = std::function<QStringList()>;
constexpr const char* filesInUseProperty = "filesInUse";

bool isProtected(const QWidget* window, const QString& path)
{
    for (; window != nullptr; window = window->parentWidget()) {
        const auto inUse = window->property(filesInUseProperty).value<FilesInUse>();
        if (inUse && std::ranges::any_of(inUse(), [&path](const QString& each) { return isSameFile(each, path); })) {
            return true;
        }
    }
    return false;
}

void reportExport(QWidget* window, const tl::expected<void, QString>& written)
{
    if (!written) {
        showMessage(window, QCoreApplication::translate("Saving", "The file could not be written."), written.error());
    }
}

void deliverExport(QWidget* window, const QString& path, const Host::Chosen& then,
                   const tl::expected<void, QString>& written)
{
    if (!written) {
        reportExport(window, written);
        return;
    }
    Host::current().deliver(window, path, [window, path, then](const Host::Delivery& delivery) {
        reportExport(window, delivery.map([](Host::Arrival) { }));
        if (delivery && then) {
            then(path);
        }
    });
}

void askWhereToExport(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                      const std::function<void(const QString&)>& then)
{
    Host::current().chooseDestination(
        window, {caption, QDir::home().filePath(name), filter}, [window, then](const QString& path) {
            if (!isProtected(window, path)) {
                then(path);
                return;
            }
            const QString cause = QCoreApplication::translate(
                "Saving", "this window is using that file, and the export would replace it. Choose another name.");
            reportExport(window, fileFailure(path, cause));
        });
}

Task<tl::expected<void, QString>> writeInSlices(QString path, LongWriter write)
{
    OutputFile out(path);
    Task<bool> writing = write(out);
    while (!out.hasFailed() && writing.advance()) {
        co_yield writing.progress();
    }
    const bool isWhole = !out.hasFailed() && writing.finish();
    co_return out.finish(isWhole);
}

} // namespace

QString fileNameFor(const QString& title, const QString& ending)
{
    static const QRegularExpression notForAName(QStringLiteral("[^\\p{L}\\p{N}]+"));
    QString words = title.toLower().replace(notForAName, QStringLiteral(" ")).trimmed().left(60);
    return (words.isEmpty() ? QCoreApplication::translate("Saving", "scene") : words.replace(u' ', u'-')) + ending;
}

void protectFromExports(QWidget* window, const FilesInUse& inUse)
{
    window->setProperty(filesInUseProperty, QVariant::fromValue(inUse));
}

void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write, const Host::Chosen& then)
{
    askWhereToExport(window, caption, name, filter, [window, write, then](const QString& path) {
        deliverExport(window, path, then, writeFile(path, write));
    });
}

void exportAsJob(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                 const QString& what, const LongWriter& write)
{
    askWhereToExport(window, caption, name, filter, [window, what, write](const QString& path) {
        JobDialog::run(window, what, writeInSlices(path, write),
                       std::bind_front(deliverExport, window, path, Host::Chosen()));
    });
}

} // namespace offsetlab
