#pragma once

#include "ui/session/scenario_file.h"
#include "ui/session/session.h"

namespace offsetlab {

/// The file behind a session: where it is, what it said, and whether the scenario has changed since.
class Document : public QObject {
    Q_OBJECT

public:
    /// Where work belongs, and a digest of what that file held when it was last read or written.
    struct Origin {
        QString path;
        QByteArray digest;
    };

    /// A file that has been written, and may be yet to reach the user.
    struct Save {
        Origin origin;
        QByteArray text;
        Scenario scenario;
        /// Where what the file held has been kept, if it had to be.
        QString copy;
        int opening = 0;
    };

    explicit Document(Session& session, QObject* parent = nullptr);

    void open(const ScenarioFile& file, Session::Start start);
    /// Opens work that is not in any file as it stands.
    void openUnsaved(const ScenarioFile& work, const Origin& origin = {});

    /// While a lesson or a challenge moves the scene along, nothing is unsaved. Afterwards the scene is for playing
    /// with, and counts as work only once something has been built in it.
    void setGuided(bool guided);
    /// Until another is opened, the document is the text of this lesson, whatever the scene does.
    void beginDraft(const ScenarioFile& file, const Origin& origin, bool isSaved);
    void setDraft(const ScenarioFile& file);
    bool hasDraft() const { return m_draft.has_value(); }
    static Origin originOf(const ScenarioFile& file);
    /// Replaces the file in one step, or says why not and leaves it whole. If the file holds anything but what this
    /// document last saw there, it is copied first.
    tl::expected<Save, QString> write(const QString& path) const;
    /// What has been done since it was written is still unsaved, and so is a scene that has been opened since.
    void markSaved(const Save& save);

    const Origin& origin() const { return m_origin; }
    /// The clock alone does not count, or every scene that had played would ask to be saved.
    bool isModified() const { return m_modified; }
    QString title() const { return m_draft ? m_draftTitle : asText(m_session.timeline().scenario().run.title); }
    /// What saving would write.
    QByteArray text() const;

signals:
    void stateChanged();

private:
    void compare();
    tl::expected<QString, QString> keepCopyIfForeign(const QString& path) const;

    Session& m_session;
    Origin m_origin;
    /// Saving edits this, so that its comments stay.
    QByteArray m_source;
    std::optional<Scenario> m_saved;
    std::optional<QByteArray> m_draft;
    QString m_draftTitle;
    /// Counts the scenes that have been opened.
    int m_opening = 0;
    bool m_modified = false;
    bool m_guided = false;
    bool m_isPlayground = false;
};

} // namespace offsetlab
