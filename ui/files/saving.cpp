#include "ui/files/saving.h"

#include "ui/narration/words.h"
#include "ui/theme/controls.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSaveFile>

namespace offsetlab {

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

tl::expected<void, QString> writeFile(const QString& path, const Writer& write)
{
    QSaveFile file(path);
    const Written written = file.open(QIODevice::WriteOnly) ? write(file) : false;
    if (!written.has_value() || (*written && file.commit())) {
        return {};
    }
    const QString cause = file.error() != QFileDevice::NoError
                              ? file.errorString()
                              : QCoreApplication::translate("Saving", "its contents could not be made");
    return tl::make_unexpected(phrase(QStringLiteral("%1: %2"), QDir::toNativeSeparators(path), cause));
}

void exportFile(QWidget* window, const QString& caption, const QString& name, const QString& filter,
                const Writer& write)
{
    askWhereToSave(window, caption, QDir::home().filePath(name), filter, [window, write](const QString& path) {
        if (const auto written = writeFile(path, write); !written) {
            showMessage(window, QCoreApplication::translate("Saving", "The file could not be written."),
                        written.error());
        }
    });
}

} // namespace offsetlab
