#pragma once

#include "core/files/diagnostic.h"
#include "core/teaching/claim.h"

#include <tl/expected.hpp>

#include <map>

namespace offsetlab {

class Timeline;

/// Compares a text's numbers with a run, which it must be shown at both moments. It refers to its claims.
class ClaimCheck {
public:
    explicit ClaimCheck(const std::vector<Claim>& claims)
        : m_claims(claims)
    {
    }

    void read(Moment moment, const Timeline& timeline);
    std::vector<Diagnostic> failures() const;

private:
    std::optional<std::string> faultIn(const Claim& claim) const;
    /// Fails with the name of a figure that the run does not have.
    tl::expected<double, std::string> total(const Sum& sum, Moment moment) const;
    std::optional<double> figure(const std::string& name, Moment moment) const;

    const std::vector<Claim>& m_claims;
    std::map<std::pair<Moment, std::string>, std::optional<double>> m_figures;
};

} // namespace offsetlab
