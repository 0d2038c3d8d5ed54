#include "app/complaints.h"
#include "app/output.h"
#include "core/files/scenario_writer.h"
#include "ui/documents/import_dialog.h"
#include "ui/text/words.h"

#include <QCoreApplication>

namespace offsetlab {

ExitStatus execute(const ImportScene& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    std::vector<Paste> pastes;
    for (const QString& path : command.files) {
        auto paste = pasteFrom(path);
        if (!paste) {
            complain(paste.error());
        }
        if (!paste || complainIfOverwrites(command.output, path)) {
            return ExitStatus::BadInput;
        }
        pastes.push_back(*std::move(paste));
    }
    const auto imported = importScene(pastes, command.consent);
    for (const std::string& line : imported ? imported->notes : imported.error().messages) {
        complain(asText(line));
    }
    if (imported) {
        return writeOrComplain(command.output, writerOf(QByteArray::fromStdString(writeScenario(imported->scenario))));
    }
    if (const auto remedy = imported.error().remedy) {
        complain(remedy == &Consent::toScaleLag
                     ? ImportDialog::tr("Add --scale to shrink every lag alike until it fits.")
                     : ImportDialog::tr("Add --leave-out to import without those settings."));
    }
    return ExitStatus::BadInput;
}

} // namespace offsetlab
