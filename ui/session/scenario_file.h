#pragma once

#include "core/scenario/scenario_reader.h"

#include <QCoreApplication>
#include <QStringList>

namespace offsetlab {

/// A scenario read from disk or from the built-in resources. Its messages read "file:line: cause".
class ScenarioFile {
    Q_DECLARE_TR_FUNCTIONS(ScenarioFile)

public:
    static tl::expected<ScenarioFile, QString> load(const QString& path);
    /// `path` is only for the title and the messages.
    static tl::expected<ScenarioFile, QString> parse(const QByteArray& text, const QString& path);
    static ScenarioFile blank();
    static ScenarioFile openingScene();
    static ScenarioFile firstLook();
    /// One list for each subject.
    static QList<QList<ScenarioFile>> examples();
    static QString locate(const QString& path, const Diagnostic& diagnostic);

    Scenario scenario;
    QStringList warnings;
    QByteArray text;
    /// Empty unless it is a file that could be saved to.
    QString path;
};

} // namespace offsetlab
