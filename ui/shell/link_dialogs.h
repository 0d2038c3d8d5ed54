#pragma once

#include "ui/kit/theme.h"

#include <QDialog>
#include <QUrl>

class QLabel;
class QLineEdit;

namespace offsetlab {

/// Copies a link, and says what it holds. It shows the link too, since a browser may keep a page from the clipboard.
class CopyLinkDialog : public QDialog {
    Q_OBJECT

public:
    /// `site` is the preference, which may be empty. Deletes itself when it is closed.
    CopyLinkDialog(QString fragment, const QString& contents, const QUrl& site, const Theme& theme, QWidget* parent);

    void done(int result) override;

signals:
    void siteChosen(const QUrl& site);

private:
    /// Where the clipboard is refused, it has the user do it instead.
    void copy(const std::function<void()>& then);
    void follow();

    QString m_fragment;
    QLabel* m_headline;
    QLineEdit* m_site;
    QLineEdit* m_link;
    QLabel* m_note;
    QPushButton* m_copy;
};

/// Takes a pasted link, and stays open to say what is wrong with one.
class OpenLinkDialog : public QDialog {
    Q_OBJECT

public:
    /// Why a link cannot be opened; empty if it can.
    using Check = std::function<QString(const QString&)>;

    /// Deletes itself when it is closed.
    OpenLinkDialog(Check check, const Theme& theme, QWidget* parent);

    void accept() override;

signals:
    void chosen(const QString& link);

private:
    Check m_check;
    QLineEdit* m_link;
    QLabel* m_fault;
};

} // namespace offsetlab
