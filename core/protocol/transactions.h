#pragma once

#include "core/base/types.h"

#include <cstdint>
#include <variant>

namespace offsetlab {

/// How a transaction ends, or that it has not.
enum class TransactionEnd : std::uint8_t { Commit, Abort, Open };

/// Whose transaction it is: a consumer's, the one that produce actions keep open on a topic, or a single action's.
using TransactionalId = std::variant<std::monostate, ConsumerId, TopicId>;

} // namespace offsetlab
