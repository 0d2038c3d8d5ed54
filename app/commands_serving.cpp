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

} // namespace

ExitStatus execute(const ServeClients& command, Arguments arguments)
{
    const QCoreApplication application(arguments.count, arguments.values);
    const std::optional<ScenarioFile> file =
        command.file.isEmpty() ? ScenarioFile::openingScene() : loadOrComplain(command.file);
    if (!file || (!command.output.isEmpty() && complainIfOverwrites(command.output, command.file))) {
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
    const std::string source = file->isGuided() ? std::string() : file->text.toStdString();
    const ExitStatus saved =
        command.output.isEmpty()
            ? ExitStatus::Done
            : writeOrComplain(command.output,
                              writerOf(QByteArray::fromStdString(writeScenario(timeline.snapshot(), source))));
    return complainIfHalted(command.file, timeline.world()) ? ExitStatus::BadInput : saved;
}

} // namespace offsetlab
