#include "ui/what_if/what_if_commands.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/session/job_dialog.h"
#include "ui/session/preferences.h"
#include "ui/what_if/sweep_window.h"
#include "ui/what_if/what_if_window.h"

namespace offsetlab {

WhatIfCommands::WhatIfCommands(Session& session, std::function<bool()> mayRun, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_mayRun(std::move(mayRun))
    , m_window(window)
    , m_menu(new QMenu(tr("&What if…"), window))
{
    using enum ClassicPair;
    m_menu->setObjectName("whatIf");
    m_menu->addAction(tr("&Commit before or after processing"), this, [this] { compareClassic(CommitBeforeOrAfter); });
    m_menu->addAction(tr("Short or long &retention"), this, [this] { compareClassic(ShortOrLongRetention); });
    m_menu->addAction(tr("&One consumer or three"), this, [this] { compareClassic(OneConsumerOrThree); });
    m_menu->addAction(tr("Ea&ger or cooperative rebalance"), this, [this] { compareClassic(EagerOrCooperative); });
    m_menu->addAction(tr("A &broker crashes: acks = 1 or all"), this, [this] { compareClassic(AcksOneOrAll); });
    m_menu->addAction(tr("Change &any settings…"), this, &WhatIfCommands::compareFreely);
    m_menu->addSeparator();
    m_menu->addAction(tr("Crash at &every moment"), this, [this] {
        if (const std::optional<Scenario> scenario = takeScene()) {
            sweep(*scenario);
        }
    });
}

std::optional<Scenario> WhatIfCommands::takeScene()
{
    if (!m_mayRun()) {
        return std::nullopt;
    }
    Scenario scenario = m_session.timeline().snapshot();
    if (!Sweep::defaultConsumer(scenario)) {
        showMessage(m_window, tr("There is nothing to compare yet."), tr("Add a group with a consumer first."));
        return std::nullopt;
    }
    m_session.player().setPlaying(false);
    scenario.clock->now = Millis{0};
    return scenario;
}

void WhatIfCommands::compareClassic(ClassicPair pair)
{
    if (const std::optional<Scenario> scenario = takeScene()) {
        JobDialog::run(m_window, tr("Looking for the run that shows the difference…"), classicWhatIf(*scenario, pair),
                       [this, scenario](const WhatIf& whatIf) {
                           compare(whatIf, *scenario)->session().player().setPlaying(true);
                       });
    }
}

void WhatIfCommands::compareFreely()
{
    if (std::optional<Scenario> scenario = takeScene()) {
        // At the present moment, so that the table answers each change at once.
        scenario->clock->now = timeOf(m_session.world());
        WhatIfWindow* window = compare({*scenario}, *scenario);
        // Queued, since the window alone is as much as one gesture should build.
        QMetaObject::invokeMethod(window, [window] { window->changeSettings(1); }, Qt::QueuedConnection);
    }
}

void WhatIfCommands::sweep(const Scenario& scenario)
{
    delete m_sweep;
    auto* window = new SweepWindow(scenario, theme(), m_window);
    connect(window, &SweepWindow::trialChosen, this,
            [this, scenario](const WhatIf& whatIf) { compare(whatIf, scenario); });
    m_sweep = window;
    present(*window);
}

WhatIfWindow* WhatIfCommands::compare(const WhatIf& whatIf, const Scenario& scene)
{
    delete m_comparison;
    auto* window = new WhatIfWindow(whatIf, differences(scene, whatIf.scenario), theme(), m_window);
    connect(window, &WhatIfWindow::runChosen, this, [this](const Scenario& scenario) {
        emit runChosen(scenario, [this] {
            for (QWidget* each : {m_comparison.data(), m_sweep.data()}) {
                if (each != nullptr) {
                    each->close();
                }
            }
        });
    });
    m_comparison = window;
    present(*window);
    return window;
}

// Two runs need twice the room of one, so they get the largest size at which they fit, whatever the zoom.
Theme WhatIfCommands::theme() const
{
    return Theme::zoomed(Preferences::zoomFor(m_window->size()), m_scheme);
}

// It takes the main window's place on the screen.
void WhatIfCommands::present(QWidget& window) const
{
    window.setAttribute(Qt::WA_DeleteOnClose);
    window.setGeometry(m_window->geometry());
    window.setWindowState(m_window->windowState() & (Qt::WindowMaximized | Qt::WindowFullScreen));
    window.show();
}

} // namespace offsetlab
