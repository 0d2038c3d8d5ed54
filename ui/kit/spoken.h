#pragma once

#include <QString>

namespace offsetlab {

/// A widget that paints what it has to say, and so must tell a screen reader in words.
class Spoken {
public:
    virtual ~Spoken() = default;

    virtual QString spoken() const = 0;
};

} // namespace offsetlab
