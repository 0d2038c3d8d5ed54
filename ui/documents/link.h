#pragma once

#include "ui/session/scenario_file.h"

#include <QUrl>

namespace offsetlab {

/// A scene at its moment, or a lesson at its step, as the fragment of an address. A browser sends no fragment to the
/// server, so a link needs none that knows of it.
class Link {
    Q_DECLARE_TR_FUNCTIONS(Link)

public:
    static constexpr int version = 1;
    /// In characters. It also bounds what a link can inflate to.
    static constexpr qsizetype longest = 64'000;
    static constexpr qsizetype largestScene = 1'000'000;
    /// In records and events. A lesson is played through as it opens, while the window waits.
    static constexpr std::int64_t mostWorkInLesson = 500'000;

    /// Whether this is meant as one, however damaged. The rest of an address does not matter.
    static bool isMeant(const QString& text);
    /// `text` may be as a chat or a mail has left it: wrapped, or in brackets, or before a full stop.
    static tl::expected<Link, QString> read(const QString& text);
    /// What a teacher has typed, as an address that a fragment can follow. Empty text is an empty address.
    static tl::expected<QUrl, QString> siteFrom(const QString& text);

    /// With its "#".
    tl::expected<QString, QString> fragment() const;

    /// The name of a built-in lesson or challenge. Without one, `scene` is the text of a file.
    QString lesson;
    QByteArray scene;
    /// From 1.
    std::optional<int> step;
    std::optional<StageView> view;
    /// What the close-up shows.
    QString group;
    QString topic;
    int partition = 0;

    bool operator==(const Link&) const = default;
};

} // namespace offsetlab
