#include "ui/host/host.h"

#include "ui/host/desktop_host.h"

#include <utility>

namespace offsetlab {
namespace {

Host*& currentHost()
{
    static DesktopHost desktop;
    static Host* host = &desktop;
    return host;
}

} // namespace

Host& Host::current()
{
    return *currentHost();
}

ScopedHost::ScopedHost(Host& host)
    : m_previous(std::exchange(currentHost(), &host))
{
}

ScopedHost::~ScopedHost()
{
    currentHost() = m_previous;
}

} // namespace offsetlab
