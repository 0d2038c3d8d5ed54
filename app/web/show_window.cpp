#include "app/commands.h"
#include "app/window_program.h"
#include "ui/browser/browser_host.h"
#include "ui/browser/browser_tab.h"

#include <QApplication>

// The two ends of the line to the page, whose other sides are in bridge.js.
extern "C" {
/// The reply lasts until the next call.
const char* offsetlabCallPage(const char* message);
const char* offsetlabCallProgram(const char* message);
}

namespace offsetlab {
namespace {

Page& thePage()
{
    static Page page([](const QByteArray& message) { return QByteArray(offsetlabCallPage(message.constData())); });
    return page;
}

} // namespace

// The browser has the event loop, and runs it once main() has returned. Emscripten then destroys nothing that is
// static.
ExitStatus execute(const ShowWindow& /*command*/, Arguments arguments)
{
    static int count = arguments.count;
    static const QApplication application(count, arguments.values);
    applyBaseLook();
    static BrowserHost host(thePage());
    static const ScopedHost inBrowser(host);
    static WindowProgram program;
    static BrowserTab tab(thePage(), program.session(), program.window());
    program.show(ScenarioFile::openingScene());
    tab.start();
    program.startRecovery();
    return ExitStatus::Done;
}

} // namespace offsetlab

const char* offsetlabCallProgram(const char* message)
{
    static QByteArray reply;
    reply = offsetlab::thePage().receive(message);
    return reply.constData();
}
