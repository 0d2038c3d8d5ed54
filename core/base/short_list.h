#pragma once

// GCC cannot see that the room inside the list is only ever read up to its size.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

namespace offsetlab {

/// A consumer that keeps up fetches, polls and processes one record at a time, and would otherwise allocate at each
/// step.
template <typename Item>
using ShortList = boost::container::small_vector<Item, 1>;

} // namespace offsetlab
