#include "ui/shell/view_commands.h"

#include "core/views/directory.h"
#include "ui/kit/controls.h"
#include "ui/tables/detail_tabs.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCheckBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QShortcut>

#include <algorithm>
#include <utility>

namespace offsetlab {

ViewCommands::ViewCommands(const Session& session, ViewState& view, Preferences& preferences, QMainWindow* window)
    : QObject(window)
    , m_session(session)
    , m_view(view)
    , m_preferences(preferences)
    , m_window(window)
{
    m_view.set(&ViewOptions::motion, preferences.motion);
    // In a browser the screen is the page, which grows only once Present has begun.
    connect(window->screen(), &QScreen::geometryChanged, this, [this](const QRect& screen) {
        if (m_presenting) {
            setZoom(Preferences::zoomFor(screen.size()));
        }
    });
    new QShortcut(QKeySequence::Cancel, window, [this] {
        if (m_view.goBack()) {
            // The record was picked only to go closer, and would leave every other key faded.
            if (m_view.selected<SelectedRecord>() != nullptr) {
                m_view.select({});
            }
            return;
        }
        if (m_view.selection() != Selection()) {
            m_view.select({});
        } else if (m_presenting) {
            setPresenting(false);
        }
    });
}

void ViewCommands::fillMenu(QMenu& menu)
{
    addViews(menu);
    menu.addSeparator();
    menu.addAction(tr("Zoom &in"), this, [this] { setZoom(zoom() + Preferences::zoomStep); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(tr("Zoom &out"), QKeySequence::ZoomOut, this, [this] { setZoom(zoom() - Preferences::zoomStep); });
    menu.addAction(tr("&Actual size"), Qt::CTRL | Qt::Key_0, this, [this] { setZoom(100); });
    menu.addSeparator();
    m_details = menu.addAction(tr("&Details"), Qt::CTRL | Qt::Key_D, this,
                               [this](bool on) { m_view.set(&ViewOptions::showsDetails, on); });
    m_details->setCheckable(true);
    m_details->setToolTip(tr("What happened, the tables and the code (Ctrl+D)"));
    for (const DetailTab tab : DetailTabs::all) {
        m_tabs.append(menu.addAction(DetailTabs::titleOf(tab), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + number(tab)),
                                     this, [this, tab] { m_view.showTab(tab); }));
    }
    menu.addSeparator();
    addThemeMenu(menu);
    QAction* motion = menu.addAction(tr("&Motion"), this, [this](bool on) {
        m_view.set(&ViewOptions::motion, on);
        m_preferences.motion = on;
        emit preferencesChanged();
    });
    motion->setCheckable(true);
    motion->setChecked(m_preferences.motion);
    m_present = menu.addAction(tr("&Present"), this, [this] { setPresenting(!m_presenting); });
    m_present->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    m_present->setToolTip(tr("Full screen, in large type (F5)"));
    connect(&m_view, &ViewState::optionsChanged, this, &ViewCommands::followOptions);
    followOptions();
}

void ViewCommands::addViews(QMenu& menu)
{
    auto* choices = new QActionGroup(this);
    const std::array views{std::pair(tr("&Close-up"), tr("One partition and one group (1)")),
                           std::pair(tr("&Logs"), tr("Every log, and who reads it (2)")),
                           std::pair(tr("Map"), tr("Every group on every partition (3)"))};
    for (const auto& [name, tip] : views) {
        const auto index = static_cast<int>(m_views.size());
        QAction* choice = menu.addAction(name, static_cast<Qt::Key>(Qt::Key_1 + index), this,
                                         [this, index] { m_view.showView(static_cast<StageView>(index)); });
        choice->setCheckable(true);
        choice->setToolTip(tip);
        m_views << choices->addAction(choice);
    }
    m_kafkaOnly = menu.addAction(tr("What &Kafka knows"), Qt::Key_K, this,
                                 [this](bool on) { m_view.set(&ViewOptions::onlyWhatKafkaKnows, on); });
    m_kafkaOnly->setCheckable(true);
    addShowMenu(menu);
}

void ViewCommands::addShowMenu(QMenu& view)
{
    m_show = view.addMenu(tr("&Show"));
    m_show->setObjectName("switches");
    const auto addSwitches = [this]<typename Id>(const std::vector<Id>& all, std::set<Id> ViewOptions::* hidden) {
        for (const Id id : all) {
            QAction* entry =
                m_show->addAction(plainLabel(asText(nameOf(m_session.world(), id))), this, [this, id, hidden] {
                    std::set<Id> now = m_view.options().*hidden;
                    if (now.erase(id) == 0) {
                        now.insert(id);
                    }
                    m_view.set(hidden, now);
                });
            entry->setCheckable(true);
            entry->setChecked(!(m_view.options().*hidden).contains(id));
        }
        m_show->addSeparator();
    };
    connect(m_show, &QMenu::aboutToShow, this, [this, addSwitches] {
        m_show->clear();
        addSwitches(topicIds(m_session.world()), &ViewOptions::hiddenTopics);
        addSwitches(groupIds(m_session.world()), &ViewOptions::hiddenGroups);
        m_show->addAction(tr("Everything"), &m_view, &ViewState::showEverything);
    });
}

QWidget* ViewCommands::makeViewSwitch()
{
    auto* views = new QFrame;
    views->setObjectName("views");
    auto* buttons = new QHBoxLayout(views);
    buttons->setContentsMargins(2, 1, 2, 1);
    buttons->setSpacing(0);
    for (QAction* command : std::as_const(m_views)) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        buttons->addWidget(button);
    }
    auto* kafkaOnly = new QCheckBox(m_kafkaOnly->iconText());
    kafkaOnly->setToolTip(
        plainToolTip(tr("Grey out the consumers' memory and the world, which no operator can see (K)")));
    kafkaOnly->setFocusPolicy(Qt::TabFocus);
    connect(kafkaOnly, &QCheckBox::clicked, m_kafkaOnly, &QAction::trigger);
    connect(m_kafkaOnly, &QAction::toggled, kafkaOnly, &QCheckBox::setChecked);

    auto* holder = new QWidget;
    m_switch = new QWidget;
    auto* row = new QHBoxLayout(m_switch);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(views);
    row->addWidget(kafkaOnly);
    // A tool bar decides for itself whether its own widgets show.
    (new QHBoxLayout(holder))->addWidget(m_switch);
    holder->layout()->setContentsMargins({});
    return holder;
}

void ViewCommands::setViewsOffered(bool offered)
{
    m_switch->setVisible(offered);
    for (QAction* command : m_views + QList{m_kafkaOnly, m_show->menuAction()}) {
        command->setVisible(offered);
    }
}

void ViewCommands::followOptions()
{
    const ViewOptions& options = m_view.options();
    m_views.at(number(options.view))->setChecked(true);
    m_kafkaOnly->setChecked(options.onlyWhatKafkaKnows);
    m_details->setChecked(options.showsDetails);
    m_details->setIconText(options.showsDetails ? tr("Details ▾") : tr("Details ▴"));
}

void ViewCommands::addThemeMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("&Theme"));
    auto* choices = new QActionGroup(menu);
    for (const auto& [name, value] : {std::pair(tr("&Light"), Scheme::Light), std::pair(tr("&Dark"), Scheme::Dark),
                                      std::pair(tr("&High contrast"), Scheme::HighContrast)}) {
        QAction* choice = choices->addAction(menu->addAction(name, this, [this, scheme = value] {
            m_preferences.scheme = scheme;
            emit preferencesChanged();
            emit themeChanged();
        }));
        choice->setCheckable(true);
        choice->setChecked(m_preferences.scheme == value);
    }
}

void ViewCommands::setZoom(int percent)
{
    const int before = zoom();
    if (m_presenting) {
        m_presentingZoom = std::clamp(percent, 100, Preferences::largestZoom);
    } else {
        m_preferences.zoomPercent = std::clamp(percent, Preferences::smallestZoom, Preferences::largestZoom);
        emit preferencesChanged();
    }
    if (zoom() != before) {
        emit themeChanged();
    }
}

void ViewCommands::setPresenting(bool presenting)
{
    if (std::exchange(m_presenting, presenting) == presenting) {
        return;
    }
    m_presentingZoom = Preferences::zoomFor(m_window->screen()->size());
    m_present->setText(presenting ? tr("Leave") : tr("&Present"));
    m_window->menuBar()->setVisible(!presenting);
    m_window->setWindowState(m_window->windowState().setFlag(Qt::WindowFullScreen, presenting));
    emit themeChanged();
}

Theme ViewCommands::theme() const
{
    return m_presenting ? Theme::presenting(zoom(), m_preferences.scheme) : Theme::zoomed(zoom(), m_preferences.scheme);
}

} // namespace offsetlab
