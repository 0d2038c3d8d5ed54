#include "app/listening.h"

#ifdef OFFSETLAB_REAL_CLIENTS
#include "ui/server/cluster_server.h"
#endif

namespace offsetlab {

Listener::Factory listenerFactory()
{
#ifdef OFFSETLAB_REAL_CLIENTS
    return ClusterServer::start;
#else
    return {};
#endif
}

} // namespace offsetlab
