#pragma once

#include "core/protocol/record.h"
#include "core/scenario/scenario.h"
#include "ui/kit/colours.h"

#include <QColor>

#include <map>

namespace offsetlab {

/// Deals colours in turn to the keys that a scenario names, so that a few keys never share one as hashes would.
class KeyTints {
public:
    explicit KeyTints(const Scenario& scenario);

    QColor of(const Payload& key, const Colours& colours) const;

private:
    std::map<std::string, std::size_t, std::less<>> m_turns;
};

} // namespace offsetlab
