#include "ui/authoring/step_draft.h"

namespace offsetlab {

StepDraft::StepDraft(const ScenarioFile& file, std::size_t index, StepForm form, Session& session)
    : Guide(file, session, Occasion::Showing)
    , m_index(index)
    , m_form(std::move(form))
{
    session.restage(file.script->after(index));
    session.player().setStop(file.script->result(index).end);
}

WindowParts StepDraft::windowParts() const
{
    // Pointing at one of these is what brings it into the lesson.
    WindowParts parts = step().windowParts;
    parts.controls.insert({Control::Producers, Control::Groups});
    return parts;
}

void StepDraft::pick(const Spot& spot)
{
    const auto isRunOfItsLog = [&spot](const Spot& each) {
        return spot.kind == Spot::Kind::Records && each.kind == spot.kind && each.topic == spot.topic
               && each.partition == spot.partition;
    };
    RangeSet records;
    for (const Spot& each : m_form.spots) {
        records.add(isRunOfItsLog(each) ? each.offsets : OffsetRange());
    }
    if (spot.kind == Spot::Kind::Records) {
        records.contains(spot.offsets.begin) ? records.remove(spot.offsets) : records.add(spot.offsets);
        std::erase_if(m_form.spots, isRunOfItsLog);
        for (const OffsetRange run : records.ranges()) {
            m_form.spots.emplace_back(spot).offsets = run;
        }
    } else if (std::erase(m_form.spots, spot) == 0) {
        m_form.spots.push_back(spot);
    }
    emit pointingChanged();
}

void StepDraft::clearSpots()
{
    m_form.spots.clear();
    emit pointingChanged();
}

} // namespace offsetlab
