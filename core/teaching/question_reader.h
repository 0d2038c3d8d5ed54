#pragma once

#include "core/scenario/roster.h"
#include "core/teaching/claim_reader.h"
#include "core/teaching/question.h"

namespace offsetlab {

/// Reads what a step asks of the student: its question or its goal. It refers to all of its arguments.
class QuestionReader {
public:
    QuestionReader(const toml::table& step, TableReader& keys, const Roster& roster, ClaimReader& claims,
                   std::vector<Diagnostic>& unsupported);

    std::optional<Question> question();
    std::optional<Aim> aim();

private:
    Reading readReading(TableReader& reader) const;
    void checkAsking(const Question& question) const;
    void readAnswer(const toml::table& table, Question& question);
    Condition readCondition(const toml::table& table);

    const toml::table& m_step;
    TableReader& m_keys;
    const Roster& m_roster;
    ClaimReader& m_claims;
    std::vector<Diagnostic>& m_unsupported;
};

/// Reads `key` as a reply to this question.
Reply readReply(TableReader& reader, std::string_view key, const Question& question);

} // namespace offsetlab
