#pragma once

#include "core/files/table_reader.h"
#include "core/scenario/scenario.h"
#include "core/teaching/claim.h"

#include <map>

namespace offsetlab {

/// Takes the marks out of texts, so that `{five = records}` reads "five", and keeps what they claim.
class ClaimReader {
public:
    /// Only a file with `checked = true` has marks. In any other, braces are text.
    explicit ClaimReader(bool isChecked)
        : m_isChecked(isChecked)
    {
    }

    /// A name for a value that the file states, such as an answer's or a goal's.
    void define(const std::string& name, std::optional<double> value);
    std::string unmarked(const std::string& text, Moment moment, std::uint32_t line);
    /// Text that must be there, and say something.
    std::string readText(TableReader& reader, std::string_view key, Moment moment);
    /// A title and a description cannot hold marks, so `numbers` lists theirs, in order.
    void readHeading(TableReader& reader, const RunSettings& run);
    /// The claims since the last call.
    std::vector<Claim> take() { return std::exchange(m_claims, {}); }

private:
    void noteUnmarked(std::string_view prose, Moment moment, std::uint32_t line);
    /// Of "five = records".
    const Claim& readMark(std::string_view mark, Moment moment, std::uint32_t line);
    Sum readSum(std::string_view text, std::uint32_t line) const;

    bool m_isChecked;
    std::map<std::string, double> m_defined;
    std::vector<Claim> m_claims;
};

} // namespace offsetlab
