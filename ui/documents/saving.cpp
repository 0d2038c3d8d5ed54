#include "ui/documents/saving.h"

#include "ui/kit/controls.h"

#include <QCoreApplication>
#include <QFileDialog>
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

tl::expected<void, QString> exportTo(const QWidget* window, const QString& path, const Writer& write)
{
    if (isProtected(window, path)) {
        return fileFailure(path,
                           QCoreApplication::translate("Saving", "this window is using that file, and the "
                                                                 "export would replace it. Choose another name."));
    }
    return writeFile(path, write);
}

} // namespace

QString fileNameFor(const QString& title, const QString& ending)
{
    static const QRegularExpression notForAName(QStringLiteral("[^\\p{L}\\p{N}]+"));
    QString words = title.toLower().replace(notForAName, QStringLiteral(" ")).trimmed().left(60);
    return (words.isEmpty() ? QCoreApplication::translate("Saving", "scene") : words.replace(u' ', u'-')) + ending;
}

void askWhereToSave(QWidget* window, const QString& caption, const QString& suggestion, const QString& filter,
                    const std::function<void(const QString&)>& then)
{
    auto* dialog = new QFileDialog(window, caption, QFileInfo(suggestion).path(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    QObject::connect(dialog, &QFileDialog::fileSelected, window, then, Qt::QueuedConnection);
    dialog->open();
}

void protectFromExports(QWidget* window, const FilesInUse& inUse)
{
    window->setProperty(filesInUseProperty, QVariant::fromValue(inUse));
}

void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write)
{
    askWhereToSave(window, caption, QDir::home().filePath(name), filter, [window, write](const QString& path) {
        if (const auto written = exportTo(window, path, write); !written) {
            showMessage(window, QCoreApplication::translate("Saving", "The file could not be written."),
                        written.error());
        }
    });
}

} // namespace offsetlab
