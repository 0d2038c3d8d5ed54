#pragma once

#include "core/model/types.h"

#include <QSize>
#include <QStringList>

#include <tl/expected.hpp>

#include <optional>
#include <variant>

namespace offsetlab {

struct ShowWindow {
    /// The opening scene if empty.
    QString file;
};

struct RunHeadless {
    QString file;
    std::optional<Millis> until;
    std::optional<std::int64_t> seed;
    bool json = false;
};

struct SweepCrashes {
    QString file;
    std::optional<QString> consumer;
    Millis from{};
    std::optional<Millis> to;
    std::optional<std::int64_t> seed;
};

struct RenderImage {
    QString file;
    Millis at{};
    QString output;
    QSize size;
};

struct PrintText {
    QString text;
};

using Command = std::variant<ShowWindow, RunHeadless, SweepCrashes, RenderImage, PrintText>;

/// The command that the arguments ask for, or what is wrong with them.
tl::expected<Command, QString> parseCommandLine(const QStringList& arguments);

} // namespace offsetlab
