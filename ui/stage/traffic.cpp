#include "ui/stage/traffic.h"

#include "core/views/directory.h"

#include <QEasingCurve>

namespace offsetlab {

using namespace std::chrono_literals;

Traffic::Traffic(const UiContext& context, std::function<bool(const Trip&)> isOnStage, QObject* parent)
    : QObject(parent)
    , m_context(context)
    , m_isOnStage(std::move(isOnStage))
{
    connect(context.session, &Session::jumped, this, &Traffic::startAfresh);
    connect(context.session, &Session::structureChanged, this, &Traffic::startAfresh);
    connect(context.session, &Session::changed, this, &Traffic::takeNewTrips);
    connect(&context.session->player(), &Player::cut, this, [this] {
        m_convoys.clear();
        m_share = 0;
        emit landed();
        emit moved();
    });
    connect(&context.view->motionClock(), &MotionClock::advanced, this, &Traffic::advance);
    takeNewTrips();
}

std::span<const Trip> Traffic::moving() const
{
    return m_convoys.empty() ? std::span<const Trip>() : m_convoys.front();
}

double Traffic::progress() const
{
    return m_convoys.empty() ? 1 : QEasingCurve(QEasingCurve::InOutSine).valueForProgress(m_share);
}

bool Traffic::awaits(Trip::Kind kind, GroupId group, TopicPartition partition, std::optional<Offset> record) const
{
    // A panel that is made for a new scene asks before the old scene's trips have been dropped.
    const auto isIt = [&](const Trip& trip) {
        return trip.kind == kind && trip.partition == partition && hasExisted(m_context.world(), *trip.consumer)
               && groupOf(m_context.world(), *trip.consumer) == group
               && (!record || (trip.offsets.begin <= record && record < trip.offsets.end));
    };
    return std::ranges::any_of(m_convoys, [&](const Convoy& each) { return std::ranges::any_of(each, isIt); });
}

void Traffic::startAfresh()
{
    m_watcher = {};
    m_convoys.clear();
    m_share = 0;
}

void Traffic::takeNewTrips()
{
    const bool wasBusy = !m_convoys.empty();
    if (!m_context.animates()) {
        startAfresh();
    } else {
        std::map<Trip::Kind, Convoy> byKind;
        for (Trip& trip : m_watcher.look(m_context.world(), m_context.session->timeline().history())) {
            if (trip.kind == Trip::Kind::Revoke) {
                emit revoked(groupOf(m_context.world(), *trip.consumer), trip.partition);
            } else if (trip.kind == Trip::Kind::Move || m_isOnStage(trip)) {
                byKind[trip.kind].push_back(std::move(trip));
            }
        }
        // A flag stays where it was dropped, and does not go back to wait for a commit.
        if (byKind.erase(Trip::Kind::Move) > 0) {
            byKind.erase(Trip::Kind::Commit);
            m_convoys.clear();
            m_share = 0;
        }
        for (auto& [kind, convoy] : byKind) {
            admit(std::move(convoy));
        }
    }
    if (!m_convoys.empty()) {
        m_context.view->motionClock().requestFrame();
    } else if (wasBusy) {
        emit moved();
    }
}

void Traffic::admit(Convoy convoy)
{
    // More at once would be a swarm, and a longer queue would show what is no longer so.
    constexpr std::size_t mostAtOnce = 6;
    constexpr std::size_t longestQueue = 3;
    const bool isCommit = convoy.front().kind == Trip::Kind::Commit;
    const auto holdsAFlag = [this](const Trip& trip) {
        return awaits(Trip::Kind::Commit, groupOf(m_context.world(), *trip.consumer), trip.partition);
    };
    // A flag that waited for one commit after another would never move. It takes this one with the last.
    if (isCommit) {
        std::erase_if(convoy, holdsAFlag);
    }
    if (!convoy.empty() && convoy.size() <= mostAtOnce && m_convoys.size() < longestQueue + (isCommit ? 1 : 0)) {
        m_convoys.push_back(std::move(convoy));
    }
}

void Traffic::advance(Millis elapsed)
{
    if (m_convoys.empty()) {
        return;
    }
    m_share += std::chrono::duration<double>(elapsed) / duration();
    if (m_share >= 1) {
        m_convoys.pop_front();
        m_share = 0;
        emit landed();
    }
    if (!m_convoys.empty()) {
        m_context.view->motionClock().requestFrame();
    }
    emit moved();
}

Millis Traffic::duration() const
{
    const Player& player = m_context.session->player();
    const Millis usual = m_convoys.front().front().kind == Trip::Kind::Commit ? 480ms : 260ms;
    // A step by hand has nothing behind it to make way for.
    return std::chrono::duration_cast<Millis>(usual
                                              * (player.isPlaying() ? 1 / std::clamp(player.speed(), 0.4, 2.0) : 1.6));
}

} // namespace offsetlab
