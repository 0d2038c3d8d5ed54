#pragma once

#include <QString>
#include <QUrl>

#include <tl/expected.hpp>

#include <functional>

class QWidget;

namespace offsetlab {

struct FileRequest {
    QString caption;
    /// The folder to start in, or the file to suggest.
    QString path;
    QString filter;
};

/// What the window runs on: a desktop, or a page in a browser. The program reads and writes files by their paths on
/// both, and the host carries them to and from the user.
class Host {
public:
    /// Called from the event loop, once the dialog has closed, and not at all if it was cancelled.
    using Chosen = std::function<void(const QString& path)>;
    using Outcome = tl::expected<void, QString>;
    /// A page never learns what became of a download.
    enum class Arrival : std::uint8_t { Certain, Unknown };
    using Delivery = tl::expected<Arrival, QString>;
    using Delivered = std::function<void(const Delivery&)>;

    /// The desktop, unless a ScopedHost is in place.
    static Host& current();

    Host() = default;
    virtual ~Host() = default;
    Q_DISABLE_COPY_MOVE(Host)

    virtual void chooseFile(QWidget* window, const FileRequest& request, const Chosen& then) = 0;
    /// Its `.toml` files can be read again at the next start.
    virtual void chooseFolder(QWidget* window, const FileRequest& request, const Chosen& then) = 0;
    /// All that is in it, however deep, can be read until this is next called.
    virtual void borrowFolder(QWidget* window, const FileRequest& request, const Chosen& then) = 0;
    /// A name typed without a suffix gets that of the suggestion.
    virtual void chooseDestination(QWidget* window, const FileRequest& request, const Chosen& then) = 0;
    /// The suggestion is a file that has been opened or saved. It asks only if it may not write that again.
    virtual void reuseDestination(QWidget* window, const FileRequest& request, const Chosen& then) = 0;
    /// Hands the user what has been written to a destination.
    virtual void deliver(QWidget* window, const QString& path, const Delivered& then) = 0;
    /// A file has been written or removed. If it is one of the program's own, that is to hold at the next start.
    virtual Outcome keep(const QString& path) = 0;
    /// `then` is told whether the clipboard has taken it.
    virtual void copy(QWidget* window, const QString& text, const std::function<void(bool)>& then) = 0;

    /// A path as the user knows it.
    virtual QString shown(const QString& path) const = 0;
    /// Only a desktop lets the program quit, or open a file that the user has not just picked.
    virtual bool isDesktop() const = 0;
    /// Where the program is served from, if it is.
    virtual QUrl address() const = 0;
};

/// Makes a host the current one for as long as it lasts.
class ScopedHost {
public:
    explicit ScopedHost(Host& host);
    ~ScopedHost();
    Q_DISABLE_COPY_MOVE(ScopedHost)

private:
    Host* m_previous;
};

} // namespace offsetlab
