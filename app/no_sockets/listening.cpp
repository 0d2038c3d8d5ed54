#include "app/listening.h"

namespace offsetlab {

Listener::Factory listenerFactory()
{
    return {};
}

} // namespace offsetlab
