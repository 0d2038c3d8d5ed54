#include "core/teaching/lab_judge.h"

#include "core/events/event.h"
#include "core/views/directory.h"
#include "core/views/real_clients.h"

namespace offsetlab {

void LabJudge::Trail::pass(LabStep done, bool holds)
{
    step = step == done && holds ? idAt<LabStep>(indexOf(done) + 1) : step;
}

void LabJudge::see(const Event& event, const World& world)
{
    const auto namesARealOne = [&world](const std::string& name) {
        const std::optional<ConsumerId> consumer = findConsumer(world, name);
        return consumer && isReal(world, *consumer);
    };
    if (const auto* finished = std::get_if<event::RebalanceFinished>(&event.body)) {
        m_trails[finished->group].pass(LabStep::Join, std::ranges::any_of(finished->shares, [&](const auto& share) {
                                           return !share.partitions.empty() && namesARealOne(share.clientId);
                                       }));
    } else if (const auto* committed = std::get_if<event::RealCommitted>(&event.body);
               committed != nullptr && committed->consumer) {
        Trail& trail = m_trails[committed->group];
        trail.pass(LabStep::Commit);
        for (const auto& [partition, from, to] : committed->moves) {
            trail.highestCommits[partition] = std::max(trail.highestCommits[partition], to);
        }
    } else if (const auto* expired = std::get_if<event::MemberExpired>(&event.body)) {
        m_trails[expired->group].pass(LabStep::Die, namesARealOne(expired->clientId));
    } else if (const auto* fetched = std::get_if<event::RealFetched>(&event.body);
               fetched != nullptr && fetched->consumer && fetched->isNewPlace) {
        Trail& trail = m_trails[groupOf(world, *fetched->consumer)];
        trail.pass(LabStep::Replay, fetched->offsets.begin < trail.highestCommits[fetched->partition]);
        trail.pass(LabStep::Resume, fetched->offsets.begin == fetched->committed);
    }
}

LabStep LabJudge::step() const
{
    LabStep furthest = LabStep::Join;
    for (const auto& [group, trail] : m_trails) {
        furthest = std::max(furthest, trail.step);
    }
    return furthest;
}

} // namespace offsetlab
