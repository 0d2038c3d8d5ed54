#include "ui/browser/page.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace offsetlab {

Page::Page(Channel channel)
    : m_channel(std::move(channel))
{
    handle("answer", [this](const QJsonValue& answer) {
        const Question question = m_questions.take(answer[u"id"].toInt());
        if (question.context) {
            QMetaObject::invokeMethod(
                question.context, [then = question.then, value = answer[u"value"]] { then(value); },
                Qt::QueuedConnection);
        }
        return QJsonValue();
    });
}

QJsonValue Page::call(const char* name, const QJsonArray& arguments) const
{
    QJsonArray message = arguments;
    message.prepend(QLatin1String(name));
    return QJsonDocument::fromJson(m_channel(QJsonDocument(message).toJson(QJsonDocument::Compact))).array().at(0);
}

void Page::ask(const char* name, const QJsonArray& arguments, QObject* context, Answered then)
{
    m_questions.insert(++m_lastQuestion, {context, std::move(then)});
    call("ask", {m_lastQuestion, QLatin1String(name), arguments});
}

void Page::handle(const char* name, Handler handler)
{
    m_handlers[QLatin1String(name)] = std::move(handler);
}

QByteArray Page::receive(const QByteArray& message)
{
    const QJsonArray words = QJsonDocument::fromJson(message).array();
    const Handler handler = m_handlers.value(words.at(0).toString());
    QJsonArray result;
    result.append(handler ? handler(words.at(1)) : QJsonValue());
    return QJsonDocument(result).toJson(QJsonDocument::Compact);
}

} // namespace offsetlab
