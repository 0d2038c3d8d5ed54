#include "ui/documents/document.h"

#include "core/files/scenario_writer.h"
#include "ui/session/writing.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace offsetlab {
namespace {

QByteArray digestOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

Scenario whatIsBuilt(Scenario scenario)
{
    std::erase_if(scenario.actions, [](const TimedAction& each) { return purposeOf(each.action) != Purpose::Build; });
    return scenario;
}

} // namespace

Document::Document(Session& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_saved(session.timeline().scenario())
{
    connect(&session, &Session::edited, this, &Document::compare);
    // Real clients add to the journal without any gesture.
    connect(&session, &Session::changed, this, [this] {
        if (!m_modified && m_saved && m_saved->journal.bytes() != m_session.timeline().scenario().journal.bytes()) {
            compare();
        }
    });
    connect(&session, &Session::opened, this, [this] {
        ++m_opening;
        m_draft.reset();
        m_isPlayground = false;
    });
}

void Document::open(const ScenarioFile& file, Session::Start start)
{
    // Saving what a lesson has done into its own file would spoil it, so that is a new scene.
    m_origin = file.isGuided() ? Origin() : originOf(file);
    m_source = file.isGuided() ? QByteArray() : file.text;
    m_session.open(file.scenario, start);
    m_saved = m_session.timeline().scenario();
    compare();
}

void Document::openUnsaved(const ScenarioFile& work, const Origin& origin)
{
    m_origin = origin;
    m_source = work.text;
    m_saved.reset();
    m_session.open(work.scenario, Session::Start::Paused);
    compare();
}

void Document::setGuided(bool guided)
{
    if (std::exchange(m_guided, guided) && m_saved) {
        m_saved = m_session.timeline().scenario();
        m_isPlayground = true;
    }
    compare();
}

void Document::beginDraft(const ScenarioFile& file, const Origin& origin, bool isSaved)
{
    m_origin = origin;
    m_source = isSaved ? file.text : QByteArray();
    setDraft(file);
}

void Document::setDraft(const ScenarioFile& file)
{
    m_draft = file.text;
    m_draftTitle = asText(file.scenario.run.title);
    compare();
}

Document::Origin Document::originOf(const ScenarioFile& file)
{
    return {file.path, digestOf(file.text)};
}

tl::expected<Document::Save, QString> Document::write(const QString& path) const
{
    const QByteArray bytes = text();
    if (const auto readBack = ScenarioFile::parse(bytes, path); !readBack) {
        return tl::make_unexpected(
            phrase(tr("The file would not open again, so it was not written: %1"), readBack.error()));
    }
    // The copy comes last, so that a save which fails leaves none behind.
    tl::expected<QString, QString> copy;
    const auto written = writeFile(path, [&](QIODevice& out) {
        if (out.write(bytes) != bytes.size()) {
            return Written(false);
        }
        copy = keepCopyIfForeign(path);
        return copy ? Written(true) : Written(tl::unexpect, GivenUp());
    });
    if (!written) {
        return tl::make_unexpected(written.error());
    }
    if (!copy) {
        return tl::make_unexpected(copy.error());
    }
    return Save{{QFileInfo(path).absoluteFilePath(), digestOf(bytes)},
                bytes,
                m_session.timeline().scenario(),
                *copy,
                m_opening};
}

void Document::markSaved(const Save& save)
{
    if (save.opening == m_opening) {
        m_origin = save.origin;
        m_source = save.text;
        m_saved = save.scenario;
        m_isPlayground = false;
        compare();
    }
}

QByteArray Document::text() const
{
    return m_draft ? *m_draft
                   : QByteArray::fromStdString(writeScenario(m_session.timeline().snapshot(), m_source.toStdString()));
}

void Document::compare()
{
    const Scenario& scenario = m_session.timeline().scenario();
    if (m_draft) {
        m_modified = *m_draft != m_source;
    } else {
        m_modified =
            !m_guided && (m_isPlayground ? whatIsBuilt(scenario) != whatIsBuilt(*m_saved) : scenario != m_saved);
    }
    emit stateChanged();
}

tl::expected<QString, QString> Document::keepCopyIfForeign(const QString& path) const
{
    QFile old(path);
    if (old.size() == 0 || (old.open(QIODevice::ReadOnly) && digestOf(old.readAll()) == m_origin.digest)) {
        return QString();
    }
    QString copy = path + QLatin1String(".bak");
    for (int attempt = 2; QFileInfo::exists(copy); ++attempt) {
        copy = phrase(QStringLiteral("%1.%2.bak"), path, attempt);
    }
    if (const auto copied = copyFile(path, copy); !copied) {
        return tl::make_unexpected(copied.error());
    }
    return copy;
}

} // namespace offsetlab
