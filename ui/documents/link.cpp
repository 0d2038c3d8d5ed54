#include "ui/documents/link.h"

#include "ui/text/words.h"

#include <QLocale>
#include <QRegularExpression>
#include <QUrlQuery>
#include <QtEndian>

namespace offsetlab {
namespace {

constexpr auto linkAlphabet = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

/// qCompress puts it first, and qUncompress would trust it.
qint64 lengthStatedIn(const QByteArray& packed)
{
    return packed.size() > 4 ? qFromBigEndian<quint32>(packed.constData()) : 0;
}

/// From its "#" on, with no more of what follows than wrapping could add. Empty if there is none of ours.
QString fragmentIn(const QString& text)
{
    static const QRegularExpression start(QStringLiteral(R"(#(lesson=|scene=|([^#\s]*&)?v=\d))"));
    const QString head = text.left(4 * Link::longest);
    const qsizetype at = head.indexOf(start);
    return at < 0 ? QString() : head.mid(at);
}

} // namespace

bool Link::isMeant(const QString& text)
{
    return !fragmentIn(text).isEmpty();
}

tl::expected<Link, QString> Link::read(const QString& text)
{
    const auto refuse = [](const QString& cause) { return tl::make_unexpected(cause); };
    const QString fragment = fragmentIn(text);
    if (fragment.isEmpty()) {
        return refuse(tr("It holds no scene or lesson. A link that does comes from Copy link in the File menu, and has "
                         "“#scene=” or “#lesson=” in it."));
    }
    // The version comes last, so that a link which has been cut lacks it. One that is wrapped within it is still whole.
    static const QRegularExpression last(QStringLiteral(R"([#&][\s>]*(?:amp;)?v[\s>]*=[\s>]*(\d+))"));
    static const QRegularExpression wrapping(QStringLiteral(R"([\s>]+|(?<=&)amp;)"));
    const QRegularExpressionMatch end = last.match(fragment);
    const QString items = fragment.left(end.capturedStart()).remove(wrapping).mid(1);
    if (end.captured(1).toDouble() > version) {
        return refuse(tr("It was made by a newer Offset Lab than this one. Open it in a browser, at its own address, "
                         "or update this copy."));
    }
    if (items.size() > longest) {
        return refuse(
            phrase(tr("It is longer than the %1 characters that a link can have. Ask for the scene as a file."),
                   QLocale(QLocale::English).toString(longest)));
    }
    if (!end.hasMatch()) {
        return refuse(tr("Its end is missing: a whole link ends in “&v=1”. Chats cut long messages, so ask for it "
                         "again, or for the scene as a file."));
    }

    const QUrlQuery query(items);
    const auto item = [&query](const char* key) {
        return query.queryItemValue(QLatin1String(key), QUrl::FullyDecoded);
    };
    Link link{.lesson = item("lesson"),
              .group = item("group"),
              .topic = item("topic"),
              .partition = item("partition").toInt()};
    if (link.lesson.isEmpty()) {
        const QByteArray packed = QByteArray::fromBase64(item("scene").toLatin1(), linkAlphabet);
        if (lengthStatedIn(packed) > largestScene) {
            return refuse(tr("Its scene is more than a link can hold. Ask for it as a file."));
        }
        link.scene = lengthStatedIn(packed) > 0 ? qUncompress(packed) : QByteArray();
        if (link.scene.isEmpty() || link.scene.size() != lengthStatedIn(packed)) {
            return refuse(
                tr("Some of it is missing or has been changed. Ask for it again, or for the scene as a file."));
        }
    }
    if (!item("step").isEmpty()) {
        link.step = item("step").toInt();
        if (link.step < 1) {
            return refuse(tr("Its step must be a whole number of 1 or more."));
        }
    }
    const auto* view = std::ranges::find(stageViewNames, item("view").toStdString());
    if (view != stageViewNames.end()) {
        link.view = idAt<StageView>(indexOf(view - stageViewNames.begin()));
    }
    return link;
}

tl::expected<QUrl, QString> Link::siteFrom(const QString& text)
{
    const QString typed = text.trimmed();
    if (typed.isEmpty()) {
        return QUrl();
    }
    const QUrl site(typed.contains(QLatin1String("://")) ? typed : QLatin1String("https://") + typed);
    if (!site.isValid() || site.host().isEmpty()
        || (site.scheme() != QLatin1String("https") && site.scheme() != QLatin1String("http"))) {
        return tl::make_unexpected(tr("That is not a web address, such as https://school.example/offsetlab/"));
    }
    // A link is for passing round, so it must not carry a password.
    return site.adjusted(QUrl::RemoveFragment | QUrl::RemoveUserInfo);
}

tl::expected<QString, QString> Link::fragment() const
{
    QStringList items;
    const auto add = [&items](const char* key, const QString& value) {
        items << QLatin1String(key) + u'=' + QString::fromLatin1(QUrl::toPercentEncoding(value));
    };
    if (lesson.isEmpty()) {
        add("scene", QString::fromLatin1(qCompress(scene, 9).toBase64(linkAlphabet)));
    } else {
        add("lesson", lesson);
    }
    if (step) {
        add("step", QString::number(*step));
    }
    if (view) {
        add("view", asText(stageViewNames.at(indexOf(*view))));
    }
    if (!group.isEmpty()) {
        add("group", group);
    }
    if (!topic.isEmpty()) {
        add("topic", topic);
        add("partition", QString::number(partition));
    }
    add("v", QString::number(version));

    QString text = u'#' + items.join(u'&');
    if (text.size() > longest || scene.size() > largestScene) {
        return tl::make_unexpected(tr("This scene is too large for a link. Save it, and send the file."));
    }
    return text;
}

} // namespace offsetlab
