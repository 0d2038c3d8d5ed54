#pragma once

#include <QHash>
#include <QJsonArray>
#include <QJsonValue>
#include <QObject>
#include <QPointer>

#include <functional>

namespace offsetlab {

/// The script of the page that the program runs in, `app/web/site/page.js`. Calls go both ways as JSON, so all that
/// lies on this side builds, and is tested, without a browser.
class Page {
public:
    /// Takes [name, argument...] and returns [result].
    using Channel = std::function<QByteArray(const QByteArray&)>;
    using Handler = std::function<QJsonValue(const QJsonValue&)>;
    using Answered = std::function<void(const QJsonValue&)>;

    explicit Page(Channel channel);

    QJsonValue call(const char* name, const QJsonArray& arguments = {}) const;
    /// For what takes the page some time. `then` is called from the event loop, unless `context` has gone.
    void ask(const char* name, const QJsonArray& arguments, QObject* context, Answered then);
    void handle(const char* name, Handler handler);
    /// The page's way in, in the channel's format.
    QByteArray receive(const QByteArray& message);

private:
    struct Question {
        QPointer<QObject> context;
        Answered then;
    };

    Channel m_channel;
    QHash<QString, Handler> m_handlers;
    QHash<int, Question> m_questions;
    int m_lastQuestion = 0;
};

} // namespace offsetlab
