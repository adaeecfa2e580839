#include "engine/secrets/connectiongate.h"

#include <mutex>

namespace starwright {
namespace {

struct GateInForce
{
    std::mutex mutex;
    ConnectionGate gate;
};

GateInForce &gateInForce()
{
    static GateInForce held;
    return held;
}

} // namespace

void setConnectionGate(ConnectionGate gate)
{
    const std::scoped_lock lock(gateInForce().mutex);
    gateInForce().gate = std::move(gate);
}

bool passesConnectionGate(const Connection &connection)
{
    const std::scoped_lock lock(gateInForce().mutex);
    return !gateInForce().gate || gateInForce().gate(connection);
}

} // namespace starwright
