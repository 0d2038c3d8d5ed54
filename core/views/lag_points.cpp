#include "core/views/lag_points.h"

namespace offsetlab {
namespace {

// A step is a zigzag varint, as a record's deltas are in Kafka. Unsigned arithmetic lets it span any two values.
constexpr std::uint8_t moreFollows = 0x80;

void writeStep(std::vector<std::uint8_t>& bytes, std::int64_t from, std::int64_t to)
{
    const std::uint64_t step = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
    std::uint64_t rest = (step << 1U) ^ (0 - (step >> 63U));
    for (; rest >= moreFollows; rest >>= 7U) {
        bytes.push_back(static_cast<std::uint8_t>(rest | moreFollows));
    }
    bytes.push_back(static_cast<std::uint8_t>(rest));
}

std::int64_t readStep(std::vector<std::uint8_t>::const_iterator& next, std::int64_t from)
{
    std::uint64_t zigzag = *next % moreFollows;
    for (unsigned shift = 7; *next++ >= moreFollows; shift += 7) {
        zigzag |= std::uint64_t{*next} % moreFollows << shift;
    }
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + ((zigzag >> 1U) ^ (0 - (zigzag & 1U))));
}

} // namespace

void LagPoints::append(LagPoint point)
{
    if (m_size++ > 0) {
        writeStep(m_steps, m_beforeBack.at.count(), m_back.at.count());
        writeStep(m_steps, m_beforeBack.lag, m_back.lag);
        m_beforeBack = m_back;
    }
    m_back = point;
}

void LagPoints::clear()
{
    m_steps.clear();
    m_beforeBack = m_back = {};
    m_size = 0;
}

std::vector<LagPoint> LagPoints::unpacked() const
{
    std::vector<LagPoint> points;
    points.reserve(m_size);
    LagPoint point;
    for (auto next = m_steps.begin(); next != m_steps.end();) {
        point.at = Millis{readStep(next, point.at.count())};
        point.lag = readStep(next, point.lag);
        points.push_back(point);
    }
    if (!empty()) {
        points.push_back(m_back);
    }
    return points;
}

} // namespace offsetlab
