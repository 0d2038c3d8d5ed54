#include "app/commands.h"
#include "app/complaints.h"
#include "app/listening.h"
#include "app/output.h"
#include "core/files/scenario_writer.h"
#include "core/timeline/timeline.h"
#include "core/views/directory.h"
#include "ui/text/real_client_text.h"
#include "ui/text/words.h"

#include <QCoreApplication>

#include <csignal>

namespace offsetlab {

namespace {

volatile std::sig_atomic_t wasInterrupted = 0;

/// Nobody may be reading them, and a full pipe would stop the server.
constexpr int mostComplaintsPrinted = 200;

tl::expected<void, QString> save(const Timeline& timeline, const ScenarioFile& opened, OutputFile& output)
{
    const std::string source = opened.isGuided() ? std::string() : opened.text.toStdString();
    return output.finish(writerOf(QByteArray::fromStdString(writeScenario(timeline.snapshot(), source)))(output));
}

} // namespace

ExitStatus execute(const ServeClients& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    const std::optional<ScenarioFile> file =
        command.file.isEmpty() ? ScenarioFile::openingScene() : loadOrComplain(command.file);
    if (!file || (!command.output.isEmpty() && complainIfOverwrites(command.output, command.file))) {
        return ExitStatus::BadInput;
    }
    // Opened now, since a run cannot be had again.
    std::optional<OutputFile> output;
    if (!command.output.isEmpty() && output.emplace(command.output).hasFailed()) {
        complain(output->finish(false).error());
        return ExitStatus::BadInput;
    }
    Timeline timeline(file->whole(), Timeline::Keep::Nothing);
    timeline.advanceTo(timeline.reached());
    const Listener::Factory listen = listenerFactory();
    const auto listener =
        listen ? listen(timeline, command.port) : tl::make_unexpected(RealClientText::notInThisBuild());
    if (!listener) {
        complain(QStringLiteral("offsetlab: ") + listener.error());
        return ExitStatus::BadInput;
    }
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { wasInterrupted = 1; });
    }
    Listener* server = listener->get();
    QObject::connect(server, &Listener::served, server, [&timeline] {
        if (wasInterrupted != 0 || limitReached(timeline.world())) {
            QCoreApplication::quit();
        }
    });
    QObject::connect(server, &Listener::ranOutOfMemory, server, [] { QCoreApplication::exit(1); });
    QObject::connect(server, &Listener::complained, server, [printed = 0](const Complaint& complaint) mutable {
        if (printed++ < mostComplaintsPrinted) {
            complain(RealClientText::of(complaint).whole());
        }
    });
    server->keepTime();
    if (const ExitStatus printed = printOrComplain(server->address() + u'\n'); printed != ExitStatus::Done) {
        return printed;
    }
    if (QCoreApplication::exec() != 0) {
        throw std::bad_alloc();
    }
    server->hangUp();
    const auto saved = output ? save(timeline, *file, *output) : tl::expected<void, QString>();
    if (!saved) {
        complain(saved.error());
    }
    return complainIfHalted(command.file, timeline.world()) || !saved ? ExitStatus::BadInput : ExitStatus::Done;
}

} // namespace offsetlab
