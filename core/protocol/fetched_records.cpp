#include "core/protocol/fetched_records.h"

namespace offsetlab {

void FetchedRecords::add(const PackedRun& run, std::size_t index, const Record& record)
{
    if (m_parts.empty() || m_parts.back().run.identity() != run.identity()) {
        m_parts.push_back({run});
    }
    m_parts.back().included.set(index);
    count(record);
}

void FetchedRecords::add(const Record& record)
{
    count(record);
    m_loose.push_back(record);
}

void FetchedRecords::seal()
{
    if (m_loose.size() >= PackedRun::shortest) {
        m_parts.push_back({PackedRun({m_loose.data(), m_loose.size()})});
        m_parts.back().included.set();
        ShortList<Record>().swap(m_loose);
    }
}

std::optional<Record> FetchedRecords::next(Cursor& cursor) const
{
    for (; cursor.part < m_parts.size(); cursor = {cursor.part + 1, 0}) {
        const Part& part = m_parts[cursor.part];
        for (; cursor.index < part.run.size(); ++cursor.index) {
            if (part.included.test(cursor.index)) {
                return part.run.at(cursor.index++);
            }
        }
    }
    return cursor.index < m_loose.size() ? std::optional(m_loose[cursor.index++]) : std::nullopt;
}

void FetchedRecords::count(const Record& record)
{
    ++m_size;
    m_bytes += record.size;
    m_endOffset = record.offset + 1;
}

} // namespace offsetlab
