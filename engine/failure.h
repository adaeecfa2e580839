#pragma once

#include "model/result.h"

#include <exception>

namespace starwright {

/// Unwinds a piece of engine work, rolling back on its way. It never leaves the engine: functions that
/// other layers call turn it into a `Result` with `attempt`.
class Failure : public std::exception
{
public:
    explicit Failure(Problem cause) : problem(std::move(cause)) {}
    const char *what() const noexcept override { return "starwright::Failure"; }

    Problem problem;
};

template<class Work>
auto attempt(const Work &work) -> Result<decltype(work())>
{
    try {
        return work();
    } catch (const Failure &failure) {
        return failure.problem;
    }
}

} // namespace starwright
