#include "core/protocol/fetched_records.h"

namespace offsetlab {

void FetchedRecords::add(const PackedRun& run, std::size_t index, const Record& record)
{
    std::vector<Part>& parts = count(record).parts;
    if (parts.empty() || parts.back().run.identity() != run.identity()) {
        parts.push_back({run});
    }
    parts.back().included.set(index);
}

void FetchedRecords::add(const Record& record)
{
    count(record).loose.push_back(record);
}

void FetchedRecords::seal()
{
    if (!empty() && m_contents->loose.size() >= PackedRun::shortest) {
        ShortList<Record>& loose = m_contents->loose;
        m_contents->parts.push_back({PackedRun({loose.data(), loose.size()})});
        m_contents->parts.back().included.set();
        ShortList<Record>().swap(loose);
    }
}

std::optional<Record> FetchedRecords::next(Cursor& cursor) const
{
    if (empty()) {
        return std::nullopt;
    }
    const auto& [parts, loose, size, bytes, endOffset] = *m_contents;
    for (; cursor.part < parts.size(); cursor = {cursor.part + 1, 0}) {
        const Part& part = parts[cursor.part];
        for (; cursor.index < part.run.size(); ++cursor.index) {
            if (part.included.test(cursor.index)) {
                return part.run.at(cursor.index++);
            }
        }
    }
    return cursor.index < loose.size() ? std::optional(loose[cursor.index++]) : std::nullopt;
}

bool FetchedRecords::operator==(const FetchedRecords& other) const
{
    return m_contents == other.m_contents || (!empty() && !other.empty() && *m_contents == *other.m_contents);
}

FetchedRecords::Contents& FetchedRecords::count(const Record& record)
{
    if (empty()) {
        m_contents = std::make_shared_for_overwrite<Contents>();
    }
    ++m_contents->size;
    m_contents->bytes += record.size;
    m_contents->endOffset = record.offset + 1;
    return *m_contents;
}

} // namespace offsetlab
