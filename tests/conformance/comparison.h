#pragma once

#include "tests/conformance/cases.h"

#include <QStringList>

#include <nlohmann/json.hpp>

namespace offsetlab::conformance {

/// What Kafka did in a case, beside what the simulator does.
class Comparison {
public:
    Comparison(const Case& played, const nlohmann::json& recording);

    /// One sentence for each.
    const QStringList& disagreements() const { return m_disagreements; }
    std::int64_t valuesCompared() const { return m_valuesCompared; }

private:
    /// A report's values by address and field, such as "billing orders-0 committed".
    using Values = std::map<std::string, nlohmann::json>;

    Values valuesOf(nlohmann::json report) const;

    void compareReports(const nlohmann::json& recorded);
    void compareMoment(Millis time, const Values& kafka, const std::map<Millis, Values>& simulated);
    void compareExpectations(Millis time, const Values& kafka);
    void compareEvents(const nlohmann::json& recording);
    void expect(bool agrees, const std::string& what, const nlohmann::json& kafka, const nlohmann::json& simulator);

    const Case& m_case;
    QStringList m_disagreements;
    std::int64_t m_valuesCompared = 0;
};

} // namespace offsetlab::conformance
