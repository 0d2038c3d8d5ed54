#pragma once

#include "core/base/types.h"
#include "core/importing/importer.h"
#include "ui/course/quiz.h"
#include "ui/course/worksheet.h"
#include "ui/export/run_tables.h"
#include "ui/kit/colours.h"

#include <QSize>
#include <QStringList>

#include <tl/expected.hpp>

#include <optional>
#include <variant>

namespace offsetlab {

struct ShowWindow {
    /// The opening scene if empty.
    QString file;
    /// For real clients.
    std::optional<quint16> port;
};

struct ServeClients {
    /// The opening scene if empty.
    QString file;
    quint16 port = 0;
    /// Where the run is saved at the end, if anywhere.
    QString output;
};

struct RunHeadless {
    QString file;
    std::optional<Millis> until;
    std::optional<std::int64_t> seed;
    bool json = false;
};

struct SweepCrashes {
    QString file;
    std::optional<QString> consumer;
    Millis from{};
    std::optional<Millis> to;
    /// Between crashes. One tick if there is none.
    std::optional<Millis> step;
    std::optional<std::int64_t> seed;
    /// In place of a consumer.
    std::optional<BrokerId> broker;
};

struct RenderImage {
    QString file;
    Millis at{};
    QString output;
    QSize size;
    /// Of a lesson, from 1, in place of `at`.
    std::optional<std::int64_t> step;
    bool played = false;
    Scheme scheme = Scheme::Light;
    /// None to leave it to the file.
    std::optional<StageView> view;
};

struct ExportTable {
    QString file;
    RunTable table{};
    std::optional<Millis> until;
    std::optional<std::int64_t> seed;
    QString output;
};

struct ExportWorksheet {
    QString file;
    Sheet sheet{};
    QString output;
};

struct ExportProgress {
    QString output;
};

struct ExportQuiz {
    Quiz quiz;
    Quiz::Form form{};
    QString output;
};

struct ReportClass {
    QString folder;
    bool asPdf = false;
    QString output;
};

struct ImportScene {
    QStringList files;
    Consent consent;
    QString output;
};

struct ListCourse { };

struct PrintText {
    QString text;
};

using Command =
    std::variant<ShowWindow, ServeClients, RunHeadless, SweepCrashes, RenderImage, ExportTable, ExportWorksheet,
                 ExportProgress, ExportQuiz, ReportClass, ImportScene, ListCourse, PrintText>;

/// The command that the arguments ask for, or what is wrong with them.
tl::expected<Command, QString> parseCommandLine(const QStringList& arguments);

} // namespace offsetlab
