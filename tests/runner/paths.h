#pragma once

#include <QString>

// Only paths.cpp knows where the checkout is, so that a compiler cache serves the tests of any checkout.

namespace offsetlab::test {

/// The full name of a file of the project.
QString projectPath(const QString& relative);
/// The offsetlab program of this build.
QString programPath();

} // namespace offsetlab::test
