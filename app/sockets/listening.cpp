#include "app/listening.h"

#include "ui/server/cluster_server.h"

namespace offsetlab {

Listener::Factory listenerFactory()
{
    return ClusterServer::start;
}

} // namespace offsetlab
