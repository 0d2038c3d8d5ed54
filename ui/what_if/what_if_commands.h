#pragma once

#include "core/timeline/classic_pairs.h"
#include "ui/kit/theme.h"
#include "ui/session/session.h"

#include <QMenu>
#include <QPointer>

namespace offsetlab {

class WhatIfWindow;

/// The "What if" menu, and the windows that it opens. They work on a copy, so the scene itself never changes.
class WhatIfCommands : public QObject {
    Q_OBJECT

public:
    WhatIfCommands(Session& session, std::function<bool()> mayRun, QWidget* window);

    QMenu* menu() const { return m_menu; }
    void setScheme(Scheme scheme) { m_scheme = scheme; }
    /// The scenario must have a consumer.
    void sweep(const Scenario& scenario);

signals:
    /// Someone wants to carry on with one of the runs. `whenTaken` closes the windows that it came from.
    void runChosen(const offsetlab::Scenario& scenario, const std::function<void()>& whenTaken);

private:
    /// The scene with its clock at 0; or none, with a message, if it has no consumer to ask about.
    std::optional<Scenario> takeScene();
    void compareClassic(ClassicPair pair);
    void compareFreely();
    WhatIfWindow* compare(const WhatIf& whatIf, const Scenario& scene);
    Theme theme() const;
    void present(QWidget& window) const;

    Session& m_session;
    std::function<bool()> m_mayRun;
    QWidget* m_window;
    QMenu* m_menu;
    Scheme m_scheme = Scheme::Light;

    QPointer<QWidget> m_comparison;
    QPointer<QWidget> m_sweep;
};

} // namespace offsetlab
