#pragma once

#include "core/protocol/calls.h"

// A call as the journal holds it. Saved runs have this form, so it can only be added to.
namespace offsetlab {

std::string bytesOf(Call call);
/// Throws MalformedBytes, also for a value that no client could have got past the gateway.
Call callFrom(std::string_view bytes);

} // namespace offsetlab
